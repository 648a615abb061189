package io.serai.warehouse.advice;

import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.table.Statistics;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.Planner;
import io.serai.sql.planner.Shortcuts;
import io.serai.sql.planner.answer.StoredAnswers;
import io.serai.sql.planner.answer.ViewShape;
import io.serai.sql.syntax.ClientStatement;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Written;
import io.serai.storage.Contents;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.engine.ViewShapes;
import io.serai.warehouse.usage.QueryPattern;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Plans recorded statements again, as if some indexes or a view existed. Nothing is run. */
final class Trials {
  /** The id of a view that is only supposed. No counter gives it. */
  static final long SUPPOSED = Long.MAX_VALUE;

  private static final Logger LOG = LoggerFactory.getLogger(Trials.class);

  private final Engine engine;
  private final Contents contents;
  private final Catalog catalog;

  /** A view that does not exist, and how many rows it would have. */
  record Supposed(ViewShape shape, long rows) {}

  Trials(Engine engine, Contents contents) {
    this.engine = engine;
    this.contents = contents;
    this.catalog = engine.catalogOf(contents);
  }

  /** Empty if the trial fails, as it does for a text that was cut or names what has gone. */
  static <T> Optional<T> attempt(Supplier<@Nullable T> trial) {
    try {
      return Optional.ofNullable(trial.get());
    } catch (RuntimeException | AssertionError | StackOverflowError failure) {
      LOG.debug("A statement gives no advice: {}", failure.getClass().getName());
      return Optional.empty();
    }
  }

  Catalog catalog() {
    return catalog;
  }

  Statistics statistics(long relation) {
    return engine.profiles().statistics(relation, catalog, contents);
  }

  /** The query of a pattern's example, with its parameters left open. */
  BoundQuery bind(QueryPattern pattern) {
    Statement statement = unwrapped(Parser.statements(pattern.example()).get(0).tree());
    BoundQuery described = bind(statement, binder(pattern, List.of(), null));
    List<Type> types = described.parameterTypes();
    return types.isEmpty()
        ? described
        : bind(statement, binder(pattern, types, types.stream().map(Value::nullOf).toList()));
  }

  /** Null if such a view could answer no query. */
  @Nullable Supposed suppose(String sql, ZoneId zone) {
    Binder binder = new Binder(catalog, BindSettings.detached(zone));
    BoundQuery query =
        binder.view(new Written<>(Parser.query(sql), sql, 1), List.of(), true).query();
    View view =
        new View(
            SUPPOSED,
            Catalog.DEFAULT_SCHEMA,
            "supposed",
            View.numbered(query.columnNames(), query.types()),
            true,
            sql,
            zone,
            Map.of(),
            List.copyOf(query.named()));
    ViewShape shape = Planner.shapeOf(view, query);
    return shape == null
        ? null
        : new Supposed(shape, (long) Math.ceil(new Planner(this::statistics).rowsOf(query)));
  }

  /** What exists comes first, and so wins a tie. */
  PlanNode plan(BoundQuery query, List<Index> indexes, @Nullable Supposed view) {
    ViewShapes.OfCatalog known = engine.viewShapes().of(catalog);
    List<ViewShape> shapes = new ArrayList<>(known.readingOnly(query.relations(), catalog));
    if (view != null) {
      shapes.add(view.shape());
    }
    LongFunction<Statistics> statistics =
        id ->
            view != null && id == SUPPOSED ? new Statistics(view.rows(), Map.of()) : statistics(id);
    Shortcuts shortcuts =
        new Shortcuts() {
          @Override
          public List<Index> indexes(long id) {
            Relation relation = catalog.relation(id);
            return relation == null
                ? List.of()
                : Stream.concat(
                        catalog.indexesOf(relation).stream(),
                        indexes.stream().filter(it -> it.relation() == id))
                    .toList();
          }

          @Override
          public StoredAnswers answers() {
            return new StoredAnswers(
                shapes, id -> statistics.apply(id).rows(), known::isIndexed, id -> true);
          }
        };
    return new Planner(statistics).planQuery(query, shortcuts).root();
  }

  private Binder binder(QueryPattern pattern, List<Type> types, @Nullable List<Value> values) {
    return new Binder(
        catalog,
        new BindSettings(
            pattern.searchPath().isEmpty() ? List.of() : Parser.names(pattern.searchPath()),
            ZoneId.of(pattern.timeZone()),
            Instant.now(),
            Warehouse.ADMIN,
            name -> null,
            new ArrayList<>(types),
            values,
            values != null));
  }

  private static BoundQuery bind(Statement statement, Binder binder) {
    return statement instanceof Statement.Change change
        ? binder.change(change).rows()
        : binder.query((Query) statement);
  }

  private static Statement unwrapped(Statement statement) {
    if (statement instanceof ClientStatement.Declare declare) {
      return declare.rows().tree();
    }
    if (statement instanceof ClientStatement.Prepare prepare) {
      return prepare.statement().tree();
    }
    return statement instanceof ClientStatement.CopyRowsTo copy ? copy.rows() : statement;
  }
}
