package io.serai.cluster.plan;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.serai.core.error.SqlState;
import io.serai.sql.plan.PlanNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The plans of views as bytes, for the members that run them. Scans lose their hints.
 *
 * <p>The bytes are a JSON list of {@linkplain PlanParts parts}, each the name of its kind and then
 * its fields. A field refers to an earlier part by its number, so a part that is used many times is
 * there once, and a plan's depth takes no stack. The last part lists the plans.
 */
public final class PlanCodec {
  /** A constant may be as long as any value. */
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  private PlanCodec() {}

  /** Raises XX000 for what no view's plan holds. */
  public static byte[] write(List<PlanNode> plans) {
    Writer writer = new Writer();
    writer.write(new PlanParts.Plans(plans));
    try {
      return JSON.writeValueAsBytes(writer.parts);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Raises XX000 for bytes that name anything but the parts of plans and the library's routines.
   */
  public static List<PlanNode> read(byte[] bytes) {
    try {
      List<Object> parts = new ArrayList<>();
      for (JsonNode entry : JSON.readTree(bytes)) {
        PlanParts.Kind kind = PlanParts.named(entry.required(0).asText());
        List<@Nullable Object> fields = new ArrayList<>();
        for (Type type : kind.types()) {
          fields.add(field(entry.required(fields.size() + 1), type, parts));
        }
        parts.add(kind.create(fields));
      }
      return ((PlanParts.Plans) parts.get(parts.size() - 1)).roots();
    } catch (IOException | RuntimeException e) {
      throw SqlState.INTERNAL_ERROR
          .error("cannot read a plan from another member: " + e.getMessage())
          .hint("Run the same version of Serai on all members.");
    }
  }

  private static @Nullable Object field(JsonNode json, Type type, List<Object> parts)
      throws IOException {
    if (json.isNull()) {
      return null;
    }
    if (type instanceof ParameterizedType list) {
      List<Object> items = new ArrayList<>();
      for (JsonNode item : json) {
        items.add(Objects.requireNonNull(field(item, list.getActualTypeArguments()[0], parts)));
      }
      return List.copyOf(items);
    }
    Class<?> expected = (Class<?>) type;
    return PlanParts.isPlain(expected)
        ? JSON.treeToValue(json, expected)
        : expected.cast(parts.get(json.intValue()));
  }

  private static final class Writer {
    private final List<ArrayNode> parts = new ArrayList<>();
    private final Map<ArrayNode, Integer> numbersOfEqual = new HashMap<>();

    /** By identity, since hashing a plan walks every path through it. */
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

    private final IdentityHashMap<Object, List<?>> fields = new IdentityHashMap<>();

    /** A part stays on the stack until those that it refers to have been written. */
    void write(Object root) {
      Deque<Object> open = new ArrayDeque<>(List.of(root));
      while (!open.isEmpty()) {
        Object part = open.element();
        if (!fields.containsKey(part)) {
          fields.put(part, PlanParts.of(part).fields(part));
          push(fields.get(part), open);
        } else if (!numbers.containsKey(open.pop())) {
          add(part);
        }
      }
    }

    private static void push(@Nullable Object field, Deque<Object> open) {
      if (field instanceof List<?> list) {
        list.forEach(item -> push(item, open));
      } else if (field != null && !PlanParts.isPlain(field.getClass())) {
        open.push(field);
      }
    }

    private void add(Object part) {
      ArrayNode entry = JSON.createArrayNode().add(PlanParts.of(part).name());
      Objects.requireNonNull(fields.get(part)).forEach(field -> append(field, entry));
      int number = numbersOfEqual.computeIfAbsent(entry, first -> parts.size());
      if (number == parts.size()) {
        parts.add(entry);
      }
      numbers.put(part, number);
    }

    private void append(@Nullable Object field, ArrayNode to) {
      if (field instanceof List<?> list) {
        ArrayNode items = to.addArray();
        list.forEach(item -> append(item, items));
      } else if (field == null || PlanParts.isPlain(field.getClass())) {
        to.addPOJO(field);
      } else {
        to.add(Objects.requireNonNull(numbers.get(field)));
      }
    }
  }
}
