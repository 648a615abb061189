package io.serai.warehouse.source;

import io.serai.catalog.Catalog;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.keep.KeepChange;
import io.serai.warehouse.keep.KeepNotices;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** ALTER SOURCE … SET. */
record SetSourceOptions(Sources sources) implements Handler<Statement.SetSourceOptions> {
  @Override
  public CommandTag run(Statement.SetSourceOptions set, Execution execution) {
    Link link = sources.toAlter(set.source().text(), execution);
    Set<String> alterable = new TreeSet<>(Connectors.type(link.source().type()).alterableOptions());
    alterable.addAll(SourceOptions.OWN.keySet());
    alterable.add(Keep.OPTION);
    for (Statement.Option option : set.options()) {
      if (!alterable.contains(option.name().text())) {
        throw SqlState.INVALID_PARAMETER_VALUE
            .error("option \"" + option.name() + "\" cannot be set on an existing source")
            .hint("These can: " + String.join(", ", alterable) + ".")
            .at(option.name().position());
      }
    }
    Map<String, String> changes = SourceOptions.of(set.options());
    if (changes.containsKey(Keep.OPTION)) {
      setWithKeep(link, changes, execution);
    } else {
      link.setOptions(changes, execution.cancellation());
    }
    return Sources.ALTERED;
  }

  private void setWithKeep(Link link, Map<String, String> changes, Execution execution) {
    Engine engine = execution.engine();
    Catalog before = engine.catalog();
    Keep was = link.source().keep();
    // The statement's own snapshot would keep the files of the copies alive.
    execution.transaction().refresh();
    if (Keep.of(changes) != Keep.COPY) {
      sources.fetchProfile(link);
    }
    link.setOptions(changes, execution.cancellation());
    KeepChange.scrub(engine);
    if (was == Keep.COPY && link.source().keep() != Keep.COPY) {
      KeepNotices.ofLostCopy(link.source(), before, engine.catalog(), execution);
    }
  }
}
