package io.serai.warehouse.changes;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.sql.evolution.Evolved;
import io.serai.sql.evolution.ViewEffect;
import io.serai.sql.syntax.EvolutionStatement;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.engine.Draft;
import io.serai.warehouse.pathway.Effects;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.ForwardingSink;
import io.serai.warehouse.statement.Listing;
import io.serai.warehouse.statement.Statements;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** EXPLAIN CHANGE. It runs the statements in a rehearsal, and reads what that would record. */
final class ExplainChange implements Listing<EvolutionStatement.ExplainChange> {
  private final Statements handlers;

  ExplainChange(Statements handlers) {
    this.handlers = handlers;
  }

  @Override
  public String command() {
    return "EXPLAIN";
  }

  @Override
  public List<ResultColumn> columns(EvolutionStatement.ExplainChange explain) {
    return List.of(
        ResultColumn.text("view"), ResultColumn.text("effect"), ResultColumn.text("detail"));
  }

  @Override
  public void list(EvolutionStatement.ExplainChange explain, Execution execution, Rows out) {
    Catalog before = execution.catalog();
    Draft after = execution.control().rehearse(() -> run(explain.statements(), quiet(execution)));
    Map<Long, ViewEffect> effects = effects(before, after);
    Set<Long> resting = restingOnChanges(before, after);
    for (View view :
        before.views().stream().sorted(Comparator.comparing(View::qualifiedName)).toList()) {
      ViewEffect effect = effects.get(view.id());
      if (after.catalog().relation(view.id()) == null) {
        out.add(view.qualifiedName(), EffectWords.DROPPED, "");
      } else if (effect != null) {
        out.add(view.qualifiedName(), EffectWords.word(effect, before), effect.detail());
      } else if (resting.contains(view.id())) {
        out.add(view.qualifiedName(), EffectWords.UNAFFECTED, "");
      }
    }
    for (Outcome outcome : Outcome.in(after)) {
      outcome.consequences().forEach(it -> out.add(it.relation(), it.effect(), it.detail()));
    }
  }

  private void run(List<Statement> statements, Execution execution) {
    AtSource source = new AtSource(execution);
    for (Statement statement : statements) {
      execution.cancellation().check();
      Statement local = source.take(statement);
      if (local != null) {
        handlers.find(local).run(execution);
      }
    }
  }

  /** Notices would tell of things as if they had happened. */
  private static Execution quiet(Execution execution) {
    return execution.with(
        new ForwardingSink(execution.sink()) {
          @Override
          public void notice(Problem notice) {}
        });
  }

  private static Map<Long, ViewEffect> effects(Catalog before, Draft after) {
    Effects net = new Effects(new Evolved(before, List.of(), List.of()));
    Outcome.in(after).forEach(outcome -> net.add(outcome.evolved()));
    return net.evolved().effects().stream()
        .collect(Collectors.toMap(effect -> effect.view().id(), effect -> effect));
  }

  private static Set<Long> restingOnChanges(Catalog before, Draft after) {
    List<Relation> changed =
        Outcome.in(after).stream()
            .flatMap(outcome -> outcome.changes().stream())
            .map(change -> before.relation(change.table()))
            .filter(Objects::nonNull)
            .toList();
    return before.dependents(changed).stream().map(View::id).collect(Collectors.toSet());
  }
}
