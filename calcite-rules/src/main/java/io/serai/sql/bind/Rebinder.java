package io.serai.sql.bind;

import io.serai.catalog.Catalog;
import io.serai.catalog.Input;
import io.serai.catalog.Relation;
import io.serai.catalog.RelationName;
import io.serai.catalog.Subject;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Written;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Binds a view's text to follow a schema change: first against the inputs that it was written for,
 * to spell it with today's names; then against today's relations, to see what it gives. Only the
 * columns of a relation are looked at, so no view is unfolded.
 */
public final class Rebinder {
  private final Catalog catalog;
  private final View view;

  /**
   * A column of a text's result.
   *
   * @param lost what has been dropped, if it reads NULL for want of that
   * @param predecessor its place in the text from which this one was rewritten; -1 if it is new
   */
  public record Output(String name, Type type, @Nullable Subject lost, int predecessor) {}

  /** A text as bound against today's relations, with what it takes from them. */
  public record Rebound(String sql, List<Output> outputs, List<Input> inputs) {}

  /** A text with today's names, and all that the original meant. */
  public static final class Respelled {
    private final Spelling spelling;
    private final Referents referents;
    private final Rows rows;
    private final String sql;
    private final boolean isOpen;

    private Respelled(Spelling spelling, Referents referents, Rows rows, boolean isOpen) {
      this.spelling = spelling;
      this.referents = referents;
      this.rows = rows;
      this.sql = spelling.text();
      this.isOpen = isOpen;
    }

    public String sql() {
      return sql;
    }

    /** The original's. */
    public List<Output> outputs() {
      return Rebinder.outputs(rows, column -> column);
    }
  }

  public Rebinder(Catalog catalog, View view) {
    this.catalog = catalog;
    this.view = view;
  }

  /**
   * Spells a text with the current names of its inputs.
   *
   * @param closes the inputs that are to give the text the columns that it knew, and no others
   */
  public Respelled respell(String sql, List<Input> inputs, Predicate<Input> closes) {
    Map<RelationName, Shape> shapes = new HashMap<>();
    for (Input input : inputs) {
      shapes.put(input.names().written(), Shape.written(input, closes.test(input)));
    }
    Spelling spelling = spelling(sql, EnumSpelling.of(inputs));
    Lineage lineage = new Lineage(true, Usage.NONE, new Referents());
    Rows rows = bind(sql, spelling, shapes::get, lineage);
    return new Respelled(spelling, lineage.referents(), rows, inputs.stream().noneMatch(closes));
  }

  /**
   * Binds a respelled text against today's relations. Throws if it does not type-check, computes on
   * what is lost, or has come to mean other columns.
   *
   * @param inputs tell what stands in for the tables and columns that are gone
   */
  public Rebound bind(
      Respelled text, List<Input> inputs, Function<RelationName, @Nullable Relation> today) {
    Referents referents =
        text.isOpen
            ? new Referents(text.referents, text.spelling::originalPosition)
            : Referents.NONE;
    Spelling spelling = spelling(text.sql, EnumSpelling.UNCHANGED);
    Lineage lineage = new Lineage(view.voidsWhatIsDropped(), new Usage(), referents);
    Rows rows = bind(text.sql, spelling, shapes(inputs, today), lineage);
    List<Output> outputs =
        outputs(
            rows,
            column ->
                text.isOpen
                    ? predecessor(rows.strands().get(column), text.rows, referents)
                    : column);
    return new Rebound(spelling.text(), outputs, lineage.usage().inputs());
  }

  /** Binds a text that was written for today's relations, whatever it does with what is lost. */
  public Rebound survey(
      String sql, List<Input> inputs, Function<RelationName, @Nullable Relation> today) {
    Spelling spelling = spelling(sql, EnumSpelling.UNCHANGED);
    Lineage lineage = new Lineage(true, new Usage(), Referents.NONE);
    Rows rows = bind(sql, spelling, shapes(inputs, today), lineage);
    return new Rebound(spelling.text(), outputs(rows, column -> column), lineage.usage().inputs());
  }

  private Rows bind(String sql, Spelling spelling, Shapes shapes, Lineage lineage) {
    Shapes required =
        name -> {
          Shape shape = shapes.of(name);
          if (shape == null) {
            throw missing(name);
          }
          return shape;
        };
    Context context = StoredViews.detached(catalog, view, spelling).seeing(required, lineage);
    Query query = Parser.query(sql);
    Rows rows = QueryBinder.typed(context, query, Scope.NONE);
    rows.strands().forEach(lineage.usage()::need);
    return WideRows.named(rows, query, view.options());
  }

  private static Shapes shapes(
      List<Input> inputs, Function<RelationName, @Nullable Relation> today) {
    return name -> Shapes.today(today.apply(name), Input.calledToday(name, inputs), false);
  }

  /** Of two columns that have become one, that which has kept its name goes on. */
  private static int predecessor(Strand column, Rows original, Referents referents) {
    int found = -1;
    for (int i = 0; i < original.names().size(); i++) {
      if (referents.continues(column, original.strands().get(i))
          && (found < 0 || original.names().get(i).equals(column.name()))) {
        found = i;
      }
    }
    return found;
  }

  private static List<Output> outputs(Rows rows, IntUnaryOperator predecessors) {
    List<Output> outputs = new ArrayList<>();
    for (Type type : rows.types()) {
      int i = outputs.size();
      outputs.add(
          new Output(
              rows.names().get(i), type, rows.strands().get(i).lost(), predecessors.applyAsInt(i)));
    }
    return outputs;
  }

  private static Spelling spelling(String sql, EnumSpelling enums) {
    return new Spelling(new Written<>(sql, sql, 1), enums);
  }

  private static SeraiException missing(RelationName name) {
    return SqlState.UNDEFINED_TABLE.error("relation \"" + name + "\" does not exist");
  }
}
