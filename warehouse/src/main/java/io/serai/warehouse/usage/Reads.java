package io.serai.warehouse.usage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.View;
import io.serai.core.remote.Keep;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.lineage.Role;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a statement reads. It is worked out once for each plan, and shared by that plan's runs.
 *
 * @param uses those of users' relations only
 * @param answeredBy a materialized view that the plan reads in place of its tables
 * @param isOfStatistics whether it reads the statistics, and so is left out of them
 * @param isOfCopies whether it reads something, and nothing that is left at its source
 */
public record Reads(
    List<Use> uses, @Nullable Long answeredBy, boolean isOfStatistics, boolean isOfCopies) {
  static final Reads NOTHING = new Reads(List.of(), null, false, false);

  /**
   * Of a query.
   *
   * @param scanned the relations that its plan scans
   * @param inputs those that it was bound to, with all that they use
   * @param changed the table that the statement writes. To rewrite its rows is not to select them.
   */
  public static Reads of(
      BoundQuery query,
      Set<io.serai.sql.lineage.Use> traced,
      Set<Long> scanned,
      List<Relation> inputs,
      @Nullable Long changed,
      Catalog catalog) {
    List<Use> uses = new ArrayList<>();
    for (long id : Sets.union(query.relations(), query.named())) {
      boolean isOnlyWritten = Objects.equals(changed, id) && !query.relations().contains(id);
      if (isUsers(catalog.relation(id)) && !isOnlyWritten) {
        uses.add(Use.of(id, Use.QUERY));
      }
    }
    Set<Use> columns = new LinkedHashSet<>();
    for (io.serai.sql.lineage.Use hit : traced) {
      Relation relation = catalog.relation(hit.relation());
      boolean isValue = hit.role() == Role.VALUE;
      if (isUsers(relation)
          && hit.column() != io.serai.sql.lineage.Use.ROWS
          && !(isValue && Objects.equals(changed, hit.relation()))) {
        int number = requireNonNull(relation).column(hit.column()).number();
        columns.add(new Use(hit.relation(), number, isValue ? Use.SELECT : hit.role().word()));
      }
    }
    uses.addAll(columns);
    Long answeredBy = null;
    for (long id : scanned) {
      if (!query.relations().contains(id) && catalog.relation(id) instanceof View) {
        uses.add(Use.of(id, Use.ANSWER));
        answeredBy = id;
      }
    }
    return of(uses, answeredBy, inputs, catalog);
  }

  private static Reads of(
      List<Use> uses, @Nullable Long answeredBy, List<Relation> inputs, Catalog catalog) {
    boolean isOfCopies = !inputs.isEmpty();
    for (Relation input : inputs) {
      isOfCopies &= catalog.keepOf(input.id()) == Keep.COPY;
    }
    return new Reads(uses, answeredBy, UsageTables.includesAny(inputs), isOfCopies);
  }

  public static Reads ofSubscription(View view, Catalog catalog) {
    List<Use> uses = List.of(Use.of(view.id(), Use.SUBSCRIPTION));
    return of(uses, null, catalog.upstream(List.of(view)), catalog);
  }

  private static boolean isUsers(@Nullable Relation relation) {
    return relation != null && !(relation instanceof RepositoryTable);
  }
}
