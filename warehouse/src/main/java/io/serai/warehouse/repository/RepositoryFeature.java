package io.serai.warehouse.repository;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.repository.Topic;
import io.serai.core.error.Outcomes;
import io.serai.maintenance.Reading;
import io.serai.sql.syntax.RepositoryStatement;
import io.serai.warehouse.engine.Chore;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The repository's models, maps and subject areas, and the statements by which people add to them.
 * It starts before any feature that changes the catalog.
 */
public final class RepositoryFeature implements Feature {
  private static final Duration BETWEEN_SURVEYS = Duration.ofMinutes(1);

  private @Nullable Chore surveys;

  @Override
  public List<RepositoryTable> tables() {
    return Topic.tables();
  }

  @Override
  public void start(Engine engine, Statements statements) {
    register(statements);
    Recorder recorder = new Recorder(engine);
    engine.follow(recorder);
    engine.share(Addenda.class, recorder);
    if (isUndescribed(engine)) {
      Outcomes.await(engine.maintainer().submit(changes -> recorder.record(Map.of(), changes)));
    }
    Surveyor surveyor = new Surveyor(engine, recorder);
    statements.onSync(
        execution ->
            execution.cancellation().await(surveyor.sync(execution.cancellation()::check)));
    surveys =
        Chore.start("domains", BETWEEN_SURVEYS, checkIn -> Outcomes.await(surveyor.round(checkIn)));
  }

  @Override
  public void stop() {
    if (surveys != null) {
      surveys.close();
    }
  }

  private static void register(Statements statements) {
    statements.register(RepositoryStatement.Comment.class, new CommentOn());
    statements.register(RepositoryStatement.CreateArea.class, new CreateArea());
    statements.register(RepositoryStatement.AlterArea.class, new AlterArea());
    statements.register(
        RepositoryStatement.RenameArea.class,
        (it, execution) -> Register.AREAS.rename(it.name(), it.newName(), execution));
    statements.register(
        RepositoryStatement.DropAreas.class,
        (it, execution) -> Register.AREAS.drop(it.names(), it.ifExists(), execution));
    statements.register(RepositoryStatement.ShowAreas.class, new ShowAreas());
    statements.register(RepositoryStatement.CreateMap.class, new CreateMap());
    statements.register(
        RepositoryStatement.RenameMap.class,
        (it, execution) -> Register.MAPS.rename(it.name(), it.newName(), execution));
    statements.register(
        RepositoryStatement.DropMaps.class,
        (it, execution) -> Register.MAPS.drop(it.names(), it.ifExists(), execution));
    statements.register(RepositoryStatement.ShowMaps.class, new ShowMaps());
    statements.register(RepositoryStatement.ShowOpenLineage.class, new ShowOpenLineage());
  }

  /** Whether the folder is from before the repository had these tables. */
  private static boolean isUndescribed(Engine engine) {
    try (Reading reading = engine.maintainer().read()) {
      Catalog catalog = engine.catalogOf(reading.snapshot());
      Topic topic = catalog.sources().isEmpty() ? Topic.PHYSICAL_TABLE : Topic.SOURCE;
      boolean hasObjects =
          !catalog.sources().isEmpty()
              || catalog.relations().stream().anyMatch(it -> !(it instanceof RepositoryTable));
      return hasObjects
          && requireNonNull(reading.snapshot().table(topic.current().table().id())).rowCount() == 0;
    }
  }
}
