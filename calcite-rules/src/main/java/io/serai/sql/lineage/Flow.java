package io.serai.sql.lineage;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where the values of one column of a result come from.
 *
 * @param formula how they are computed, much as SQL writes it
 * @param copied the column whose values they are, if nothing has changed them
 * @param codes all that they can be apart from NULL, if the query lists that
 * @param recodings which of them stand for which values of other columns
 */
public record Flow(
    Set<Use> uses,
    Supplier<String> formula,
    @Nullable Use copied,
    @Nullable Set<String> codes,
    List<Recoding> recodings) {
  /** A formula repeats those of its operands, and so can double at each level of a query. */
  private static final int MAX_FORMULA = 2000;

  /**
   * One branch of a CASE.
   *
   * @param from null for every value that no branch names
   */
  public record Recoding(Use column, @Nullable String from, @Nullable String to) {}

  static Flow computed(Collection<Use> uses, Supplier<String> formula) {
    Supplier<String> bounded =
        Suppliers.memoize(() -> Ascii.truncate(formula.get(), MAX_FORMULA, "…"));
    return new Flow(ImmutableSet.copyOf(uses), bounded, null, null, List.of());
  }

  /** The values of all of them, as in a union. */
  static Flow merged(List<Flow> flows, String operator) {
    Flow all =
        computed(
            usesOf(flows),
            () ->
                flows.stream()
                    .map(Flow::text)
                    .distinct()
                    .collect(Collectors.joining(" " + operator + " ")));
    ImmutableSet.Builder<String> codes = ImmutableSet.builder();
    boolean listed = true;
    for (Flow flow : flows) {
      listed &= flow.codes != null;
      codes.addAll(flow.codes == null ? Set.of() : flow.codes);
    }
    return all.coded(
        listed ? codes.build() : null,
        flows.stream().flatMap(it -> it.recodings.stream()).distinct().toList());
  }

  static Set<Use> usesOf(Collection<Flow> flows) {
    return flows.stream().flatMap(it -> it.uses.stream()).collect(ImmutableSet.toImmutableSet());
  }

  static Set<Use> usesOf(Collection<Flow> flows, Role role) {
    return usesOf(flows).stream()
        .map(it -> it.takenFor(role))
        .collect(ImmutableSet.toImmutableSet());
  }

  public String text() {
    return formula.get();
  }

  Flow coded(@Nullable Set<String> newCodes, List<Recoding> newRecodings) {
    return new Flow(uses, formula, copied, newCodes, newRecodings);
  }

  Flow with(Collection<Use> more) {
    Set<Use> all = ImmutableSet.<Use>builder().addAll(uses).addAll(more).build();
    return new Flow(all, formula, copied, codes, recodings);
  }
}
