package io.serai.routes.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.serai.core.source.Remarks;
import io.serai.core.source.SourceContext.Mirror;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTable.Attribute;
import io.serai.core.table.ForeignKey;
import io.serai.routes.feed.Json;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works out which mirror each of the source's tables is, and each of its columns. Identity decides
 * where the database tells it, then the name, and then the {@link Evidence} of the values.
 */
final class Matching {
  private static final Logger LOG = LoggerFactory.getLogger(Matching.class);

  private final Evidence evidence;
  private final Map<Mirror, Memo> memos;
  private final List<Mirror> mirrors;
  private final List<Mirror> unmatched;
  private final Map<Shape, Mirror> matched = new HashMap<>();
  private final List<Pairing> pairings = new ArrayList<>();
  private long lastTable;

  Matching(List<Mirror> mirrors, List<Shape> all, Evidence evidence) throws SQLException {
    this.evidence = evidence;
    this.mirrors = mirrors;
    this.unmatched = new ArrayList<>(mirrors);
    this.lastTable =
        mirrors.stream().mapToLong(it -> Long.parseLong(it.table().localId())).max().orElse(0);
    List<Shape> shapes = all.stream().filter(Shape::mirrored).toList();
    this.memos = Maps.toMap(mirrors, Memo::of);
    match(shapes, (shape, mirror) -> requireNonNull(memos.get(mirror)).isOf(shape));
    match(shapes, (shape, mirror) -> requireNonNull(memos.get(mirror)).name().equals(shape.name()));
    matchByRows(shapes);
    List<Pairing> alone = new ArrayList<>();
    for (Shape shape : shapes) {
      alone.add(pair(shape, matched.get(shape)));
    }
    alone.forEach(pairing -> pairings.add(withForeignKeys(pairing, alone)));
  }

  List<Pairing> pairings() {
    return pairings;
  }

  List<Mirror> dropped() {
    return unmatched;
  }

  private void match(List<Shape> shapes, BiPredicate<Shape, Mirror> same) {
    for (Shape shape : shapes) {
      if (!matched.containsKey(shape)) {
        unmatched.stream()
            .filter(it -> same.test(shape, it))
            .findFirst()
            .ifPresent(it -> take(shape, it));
      }
    }
  }

  private void matchByRows(List<Shape> shapes) throws SQLException {
    List<Map.Entry<Shape, Mirror>> alike = new ArrayList<>();
    for (Shape shape : shapes) {
      if (!matched.containsKey(shape) && shape.identity().isEmpty()) {
        for (Mirror mirror : unmatched) {
          if (evidence.holdsRowsOf(shape, mirror)) {
            alike.add(Map.entry(shape, mirror));
          }
        }
      }
    }
    Evidence.unambiguous(alike).forEach(this::take);
  }

  private void take(Shape shape, Mirror mirror) {
    matched.put(shape, mirror);
    unmatched.remove(mirror);
  }

  private Pairing pair(Shape shape, @Nullable Mirror mirror) throws SQLException {
    if (mirror != null && shape.denied() != null) {
      SourceTable old = mirror.table();
      return new Pairing(
          shape,
          new SourceTable(
              old.localId(),
              shape.shown(),
              old.columns(),
              old.key(),
              List.of(),
              shape.denied(),
              old.memo()),
          List.of(),
          mirror);
    }
    Memo memo = mirror == null ? Memo.NONE : Memo.of(mirror);
    Map<Shape.Field, Memo.Known> renamed =
        mirror == null || memo.isOf(shape) ? Map.of() : evidence.renamedColumns(shape, mirror);

    List<Shape.Field> fields = new ArrayList<>();
    List<Attribute> columns = new ArrayList<>();
    List<Memo.Known> known = new ArrayList<>();
    Set<String> hiddenNames = new TreeSet<>(memo.hiddenNames());
    int lastId = memo.lastId();
    for (Shape.Field field : shape.fields()) {
      Memo.Known was = memo.known(shape, field).orElse(renamed.get(field));
      int id = 0;
      if (field.excluded() || (was == null ? mayBeHidden(shape, field, mirror) : was.id() == 0)) {
        hiddenNames.add(field.name());
      } else {
        id = was == null ? ++lastId : was.id();
        fields.add(field);
        columns.add(new Attribute(id, field.shown(), field.type(), field.notNull(), null));
      }
      known.add(new Memo.Known(field.name(), field.number(), id));
    }
    Memo now = new Memo(shape.name(), shape.identity(), known, lastId, List.copyOf(hiddenNames));
    boolean keyRounds =
        fields.stream().anyMatch(it -> it.column().rounds() && shape.key().contains(it.name()));
    return new Pairing(
        shape,
        new SourceTable(
            mirror == null ? String.valueOf(++lastTable) : mirror.table().localId(),
            shape.shown(),
            columns,
            keyRounds ? List.of() : ids(shape.key(), fields, columns),
            List.of(),
            shape.denied(),
            Json.write(now)),
        fields,
        mirror);
  }

  /** Whether a field that is new to its table may be an excluded column all the same. */
  private boolean mayBeHidden(Shape shape, Shape.Field field, @Nullable Mirror own) {
    for (Mirror mirror : own == null ? mirrors : List.of(own)) {
      Memo memo = requireNonNull(memos.get(mirror));
      List<Memo.Known> missing = memo.missingFrom(shape);
      boolean resembles =
          own != null
              || memo.name().equals(shape.name())
              || 2 * missing.size() <= memo.columns().size();
      // An excluded column has no values here to know it by, so any new one may be it, renamed.
      boolean mayBeRenamed =
          shape.identity().isEmpty()
              && (own != null || unmatched.contains(mirror))
              && memo.known(shape, field).isEmpty()
              && missing.stream().anyMatch(gone -> gone.id() == 0);
      if (resembles && (mayBeRenamed || memo.hiddenNames().contains(field.name()))) {
        LOG.warn(
            "Column {} of table {} is left out, since it may be an excluded one",
            field.name(),
            shape.name());
        return true;
      }
    }
    return false;
  }

  private static Pairing withForeignKeys(Pairing from, List<Pairing> all) {
    SourceTable table = from.table();
    List<ForeignKey> keys = new ArrayList<>();
    for (Shape.Reference reference : from.shape().references()) {
      for (Pairing to : all) {
        if (to.shape().name().equals(reference.table())) {
          List<Integer> own = ids(reference.columns(), from.fields(), table.columns());
          List<Integer> other = ids(reference.referenced(), to.fields(), to.table().columns());
          if (!own.isEmpty() && !other.isEmpty()) {
            keys.add(new ForeignKey(reference.name(), own, to.table().localId(), other));
          }
        }
      }
    }
    return new Pairing(
        from.shape(),
        new SourceTable(
                table.localId(),
                table.name(),
                table.columns(),
                table.key(),
                keys,
                table.unreadable(),
                table.memo())
            .withRemarks(remarks(from)),
        from.fields(),
        from.before());
  }

  private static Remarks remarks(Pairing pairing) {
    Shape.Comments comments = pairing.shape().comments();
    Map<Integer, String> byId = new HashMap<>();
    comments
        .columns()
        .forEach(
            (name, text) ->
                ids(List.of(name), pairing.fields(), pairing.table().columns())
                    .forEach(id -> byId.put(id, text)));
    return new Remarks(comments.table(), byId, List.of());
  }

  /** Empty unless all of the named columns are mirrored. */
  private static List<Integer> ids(
      List<String> names, List<Shape.Field> fields, List<Attribute> columns) {
    List<String> mirrored = Lists.transform(fields, Shape.Field::name);
    return mirrored.containsAll(names)
        ? names.stream().map(name -> columns.get(mirrored.indexOf(name)).localId()).toList()
        : List.of();
  }
}
