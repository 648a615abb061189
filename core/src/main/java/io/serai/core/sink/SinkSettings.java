package io.serai.core.sink;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.fence.FolderWriter;
import io.serai.core.fence.Term;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a sink's connector is made from.
 *
 * @param identity lower-case letters, digits and underscores that no other sink of any warehouse
 *     has; a rename leaves it alone
 * @param options the user's, with every {@code {{env:NAME}}} resolved, and without {@code key} and
 *     {@code interval}, which the warehouse reads
 * @param folder the warehouse's data folder
 * @param term that of the warehouse which runs the connector
 */
public record SinkSettings(
    String name,
    String identity,
    Map<String, String> options,
    Path folder,
    FolderWriter folderWriter,
    Term term) {
  /** The columns that one of {@link SinkType#columnOptions} lists; none if it is not given. */
  public List<Integer> columnNumbers(String option) {
    return numbersIn(options.getOrDefault(option, ""));
  }

  /** Such an option is stored as numbers between spaces. */
  public static List<Integer> numbersIn(String stored) {
    return Stream.of(stored.split(" ")).filter(it -> !it.isEmpty()).map(Integer::valueOf).toList();
  }

  /** An error that names the sink. */
  public SeraiException error(SqlState state, String what) {
    return state.error(this + " " + what);
  }

  @Override
  public String toString() {
    return "sink \"" + name + '"';
  }
}
