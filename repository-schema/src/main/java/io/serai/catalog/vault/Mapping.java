package io.serai.catalog.vault;

import java.util.List;
import java.util.stream.Stream;

/**
 * How one source table loads a vault. All that a row loads follows from that row alone.
 *
 * @param source the id of the mirrored or local table
 * @param name what its satellites and views are named for
 * @param target the hub that a row is a member of, or the link if the table is many-to-many
 * @param keys column ids in the order of a hub's business keys: one list for a hub, and for a link
 *     one for each end
 * @param subKey the ids of the columns that tell apart a child table's rows within one member of
 *     its parent's hub. They start the payload of its satellites, the tracking one too.
 * @param unique whether the source enforces the key. If not, the key may be NULL, and a further row
 *     with a key that is in use is a member of its own, under a salted hash.
 * @param tracking the id of the satellite that records when a row came and went
 * @param satellites together they hold every stored column outside the keys
 */
public record Mapping(
    long source,
    String name,
    long target,
    List<List<Integer>> keys,
    List<Integer> subKey,
    boolean unique,
    long tracking,
    List<Satellite> satellites,
    List<Reference> references,
    State state) {

  /** Whether the table still loads the vault. */
  public enum State {
    LOADED,
    /** The table has gone, and its history stays. */
    RETIRED
  }

  public Mapping {
    keys = keys.stream().map(List::copyOf).toList();
    subKey = List.copyOf(subKey);
    satellites = List.copyOf(satellites);
    references = List.copyOf(references);
  }

  /** The ids of all the columns that identify a row: the keys and then the sub-key. */
  public List<Integer> identity() {
    return Stream.concat(keys.stream().flatMap(List::stream), subKey.stream()).distinct().toList();
  }

  public Mapping withState(State other) {
    return new Mapping(
        source, name, target, keys, subKey, unique, tracking, satellites, references, other);
  }

  public Mapping withReferences(List<Reference> others) {
    return new Mapping(
        source, name, target, keys, subKey, unique, tracking, satellites, others, state);
  }
}
