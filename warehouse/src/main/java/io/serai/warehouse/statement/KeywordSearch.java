package io.serai.warehouse.statement;

import io.serai.sql.system.SessionFacts;
import java.util.List;

/** What answers {@code search(text)}. The feature that has one shares it through the engine. */
public interface KeywordSearch {
  List<SessionFacts.Hit> search(String text, Execution execution);
}
