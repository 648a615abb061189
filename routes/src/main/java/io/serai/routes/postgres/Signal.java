package io.serai.routes.postgres;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Set;

/** A logical message that carries the source's token. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Signal.Marker.class, name = "marker"),
  @JsonSubTypes.Type(value = Signal.Altered.class, name = "altered"),
  @JsonSubTypes.Type(value = Signal.Stale.class, name = "stale")
})
sealed interface Signal {
  /**
   * A place in the stream that lies behind every request up to {@code request}.
   *
   * @param run tells this run's requests from those of earlier ones
   * @param confirm whether the source is quiet, so that nothing else would get this confirmed
   */
  record Marker(long run, long request, boolean confirm) implements Signal {}

  /**
   * DDL has touched the relations.
   *
   * @param tables the chosen tables among them, as they are after it
   * @param empty those that it named and that hold no row
   */
  record Altered(Set<Long> relations, List<TableShape> tables, Set<Long> empty) implements Signal {}

  /**
   * The stream does not tell all that has happened to the rows of the relations.
   *
   * @param undescribed whether the trigger failed to describe them, so that some may be new tables
   */
  record Stale(Set<Long> relations, boolean undescribed) implements Signal {}
}
