package io.serai.warehouse.pathway;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Referent;
import io.serai.catalog.StoredPathway;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.repository.CommentText;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** SHOW CREATE PATHWAY: a statement that would make it again over today's sources. */
final class ShowCreatePathway implements Listing<Statement.ShowCreate> {
  @Override
  public List<ResultColumn> columns(Statement.ShowCreate show) {
    return List.of(ResultColumn.text("name"), ResultColumn.text("definition"));
  }

  @Override
  public void list(Statement.ShowCreate show, Execution execution, Rows out) {
    StoredPathway pathway = execution.catalog().pathways().require(show.name().name());
    String steps = pathway.integration().script();
    String quote = "$$";
    for (int i = 1; steps.contains(quote); i++) {
      quote = "$q" + i + "$";
    }
    out.add(
        pathway.name(),
        "CREATE PATHWAY %s FROM %s TO %s%s AS %s\n%s%s"
                .formatted(
                    Quoting.name(pathway.name()),
                    pathway.integration().sources().stream()
                        .map(Quoting::name)
                        .collect(joining(", ")),
                    Quoting.name(pathway.target()),
                    Quoting.options(pathway.options()),
                    quote,
                    steps,
                    quote)
            + CommentText.of(
                "PATHWAY " + Quoting.name(pathway.name()),
                Referent.of(pathway),
                execution.catalog()));
  }
}
