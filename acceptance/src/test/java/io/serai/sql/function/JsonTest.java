package io.serai.sql.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Jsonb;
import io.serai.core.value.TextFormat;
import io.serai.sql.plan.Expr;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The JSON functions give PostgreSQL's answers for generated documents. */
class JsonTest {
  private static final Type TEXTS = Type.arrayOf(Type.TEXT);
  private static final List<String> KEYS = Samples.split("a|a|b|b|ab|0|é|\\u00e9|\\\"|a long key|");
  private static final List<String> SCALARS =
      Samples.split(
          "null|null|true|false|0|1|1.0|10|-2.50|1e2|\"a\"|\"b\"|\"]}\\\\\"|\"\\ud83d\\ude00\\n\\u0001\\/\"");
  private static final List<String> STEPS = Samples.split("a|a|b|b|0|0|1|-1|-3|2|é|\" 1\"|+0|NULL");

  private final Samples samples = new Samples();

  @Test
  void reading() throws SQLException {
    try (Trials trials = new Trials()) {
      for (Type json : List.of(Type.JSON, Type.JSONB)) {
        for (String suffix : List.of(">", ">>")) {
          trials.call("-" + suffix, List.of(json, Type.TEXT), this::document, this::key);
          trials.call("-" + suffix, List.of(json, Type.INTEGER), this::document, this::index);
          trials.call("#" + suffix, List.of(json, TEXTS), this::document, this::path);
        }
        for (String name : List.of("_typeof", "_array_length", "_strip_nulls")) {
          trials.call(json + name, List.of(json), this::document);
        }
      }
      trials.call("jsonb_pretty", List.of(Type.JSONB), this::document);
      assertThat(trials.differences()).isEmpty();
    }
  }

  @Test
  void containing() throws SQLException {
    try (Trials trials = new Trials()) {
      trials.call("@>", List.of(Type.JSONB, Type.JSONB), this::document, () -> value(1));
      trials.call("<@", List.of(Type.JSONB, Type.JSONB), () -> value(2), this::document);
      trials.call("?", List.of(Type.JSONB, Type.TEXT), this::document, this::key);
      trials.call("?|", List.of(Type.JSONB, TEXTS), this::document, this::path);
      trials.call("?&", List.of(Type.JSONB, TEXTS), this::document, this::path);
      assertThat(trials.differences()).isEmpty();
    }
  }

  @Test
  void editing() throws SQLException {
    List<Type> edit = List.of(Type.JSONB, TEXTS, Type.JSONB, Type.BOOLEAN);
    try (Trials trials = new Trials()) {
      trials.call("||", List.of(Type.JSONB, Type.JSONB), this::document, this::document);
      trials.call("-", List.of(Type.JSONB, Type.TEXT), this::document, this::key);
      trials.call("-", List.of(Type.JSONB, Type.INTEGER), this::document, this::index);
      trials.call("-", List.of(Type.JSONB, TEXTS), this::document, this::path);
      trials.call("#-", List.of(Type.JSONB, TEXTS), this::document, this::path);
      for (String name : List.of("jsonb_set", "jsonb_insert")) {
        trials.call(name, edit, this::document, this::path, () -> value(1), this::truth);
      }
      assertThat(trials.differences()).isEmpty();
    }
  }

  @Test
  void building() throws SQLException {
    try (Trials trials = new Trials(60).in("Asia/Kolkata")) {
      for (String json : List.of("json", "jsonb")) {
        for (Kind kind : Samples.KINDS) {
          Type type = Samples.typeOf(kind);
          List<String> values = samples.of(kind, 10);
          Trials.Source source = () -> samples.pick(values);
          trials.call("to_" + json, List.of(type), source);
          trials.call(json + "_build_object", List.of(type, type), source, source);
        }
        trials.call(json + "_object", List.of(TEXTS), this::path);
        trials.call(json + "_object", List.of(TEXTS, TEXTS), this::path, this::path);
      }
      assertThat(trials.differences()).isEmpty();
    }
  }

  @Test
  void aResultIsNoDeeperThanAnInputMayBe() {
    String deepest = "[".repeat(Jsonb.MAX_DEPTH) + "]".repeat(Jsonb.MAX_DEPTH);
    for (Type json : List.of(Type.JSON, Type.JSONB)) {
      Expr value = new Expr.Literal(TextFormat.of(json, ZoneOffset.UTC).parse(deepest));
      Expr deeper = Library.call(json + "_build_array", json, value);
      assertThatThrownBy(() -> Constants.evaluate(deeper)).hasMessageContaining("nested");
    }
  }

  /** For an empty path, PostgreSQL keeps the space before a lone scalar. */
  private String document() {
    String value = value(3);
    return (SCALARS.contains(value) ? "" : space()) + value + space();
  }

  private String value(int depth) {
    String sort = samples.pick(List.of("scalar", "array", "array", "object", "object"));
    if (depth == 0 || sort.equals("scalar")) {
      return samples.pick(SCALARS);
    }
    boolean isArray = sort.equals("array");
    StringJoiner text =
        new StringJoiner(space() + ",", isArray ? "[" : "{", space() + (isArray ? "]" : "}"));
    // PostgreSQL's paths also search the earlier values of a repeated key, so those are scalars.
    Set<String> keys = new HashSet<>();
    for (int left = samples.pick(List.of(0, 1, 1, 2, 3, 4)); left > 0; left--) {
      String key = samples.pick(KEYS);
      if (isArray) {
        text.add(space() + value(depth - 1));
      } else if (keys.add(key.replace("\\u00e9", "é"))) {
        String earlier = samples.pick(List.of("", "", "", '"' + key + "\":7,"));
        text.add(earlier + '"' + key + '"' + space() + ":" + space() + value(depth - 1));
      }
    }
    return text.toString();
  }

  private String space() {
    return samples.pick(List.of("", "", " ", "\n\t"));
  }

  private String key() {
    return samples.pick(Samples.split("a|b|ab|0|é|\"|a long key|a long|"));
  }

  private String index() {
    return samples.pick(Samples.split("0|0|1|2|3|-1|-2|-4|2147483647|-2147483648"));
  }

  private String path() {
    return Stream.generate(() -> samples.pick(STEPS))
        .limit(samples.pick(List.of(0, 1, 1, 1, 2, 2, 3)))
        .collect(Collectors.joining(",", "{", "}"));
  }

  private String truth() {
    return samples.pick(List.of("t", "f"));
  }
}
