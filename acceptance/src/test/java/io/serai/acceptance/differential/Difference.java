package io.serai.acceptance.differential;

import io.serai.acceptance.differential.Subject.Check;
import io.serai.acceptance.differential.Twins.Answers;
import java.util.ArrayList;
import java.util.List;

/** Steps from empty tables after which Serai and PostgreSQL answer a subject differently. */
record Difference(List<Step> steps, Subject subject, Check check, Answers answers) {
  /** The answers in comments, and then the statements that lead to them. */
  String script() {
    List<String> statements = new ArrayList<>();
    steps.forEach(step -> statements.add(step.script()));
    statements.add(
        switch (check) {
          case VIEW -> "TABLE " + subject.name();
          case QUERY -> subject.sql();
          case VERIFY -> "VERIFY " + subject.name();
        });
    String rest = String.join(";\n", statements) + ";\n";
    StringBuilder script = new StringBuilder();
    script.append("-- PostgreSQL: ").append(oneLine(answers.expected()));
    script.append("-- Serai:      ").append(oneLine(answers.actual()));
    Table.WIDER.stream()
        .filter(
            table ->
                rest.matches(
                    "(?s).*(FROM|JOIN|INTO|UPDATE|TRUNCATE|ON| |\\()\\b" + table.name() + "[ ;].*"))
        .forEach(table -> script.append(table.create()).append(";\n"));
    return script + rest;
  }

  private static String oneLine(List<String> rows) {
    return rows.toString().replace('\n', ' ') + "\n";
  }
}
