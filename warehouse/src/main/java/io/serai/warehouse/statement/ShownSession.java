package io.serai.warehouse.statement;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Relation;
import io.serai.catalog.Sequence;
import io.serai.core.error.SeraiException;
import io.serai.sql.system.SessionFacts;
import io.serai.warehouse.Names;
import io.serai.warehouse.setting.KnownSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A statement's session, as the system catalog shows it. */
record ShownSession(Execution execution) implements SessionFacts {
  @Override
  public int id() {
    return execution.objects().sessionId();
  }

  @Override
  public LongSupplier counter(Sequence sequence) {
    return execution.transaction().counters().of(sequence);
  }

  @Override
  public long rowCount(Relation relation) {
    return execution.transaction().storedRows(relation);
  }

  @Override
  public List<SessionFacts.Setting> settings() {
    List<SessionFacts.Setting> shown = new ArrayList<>();
    KnownSettings.all()
        .forEach(
            (name, it) ->
                shown.add(
                    new SessionFacts.Setting(
                        it.name(),
                        execution.settings().show(name),
                        it.initial(),
                        it.description(),
                        it.isFixed())));
    return shown;
  }

  @Override
  public String set(String name, @Nullable String value, boolean local) {
    execution.settings().set(name, value, local);
    return execution.settings().show(name);
  }

  @Override
  public List<SessionFacts.Cursor> cursors() {
    return execution.objects().cursors().declared().all().values().stream()
        .map(it -> new SessionFacts.Cursor(requireNonNull(it.declaration()), it.openedAt()))
        .toList();
  }

  @Override
  public List<SessionFacts.Prepared> preparedStatements() {
    List<SessionFacts.Prepared> shown = new ArrayList<>();
    execution
        .objects()
        .statements()
        .all()
        .forEach(
            (name, statement) -> {
              if (!name.equals(Names.UNNAMED)
                  && statement.orElse(null) instanceof io.serai.warehouse.statement.Prepared it) {
                shown.add(new SessionFacts.Prepared(name, it.text(), it.parameterTypes()));
              }
            });
    return shown;
  }

  @Override
  public List<SessionFacts.Hit> search(String text) {
    if (!execution.engine().shares(KeywordSearch.class)) {
      throw SeraiException.unsupported("search without the module serai-modeling")
          .hint("Add that module to the class path.");
    }
    return execution.engine().shared(KeywordSearch.class).search(text, execution);
  }
}
