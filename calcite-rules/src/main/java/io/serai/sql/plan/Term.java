package io.serai.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One term of a join's delta: the change of one input, carried through the others in turn.
 *
 * <pre>
 * Δ(R₁ ⋈ … ⋈ Rₙ) = Σᵢ  R₁′ ⋈ … ⋈ Rᵢ₋₁′ ⋈ ΔRᵢ ⋈ Rᵢ₊₁ ⋈ … ⋈ Rₙ      where R′ = R + ΔR
 * </pre>
 *
 * <p>The running row starts as a changed row of that input, and after the last probe it is the
 * join's output row. In a first fill every R is empty, so only the last term does any work: the
 * largest input belongs last, where a query that runs once needs no index on it.
 */
public record Term(List<Probe> probes) {
  Term with(UnaryOperator<List<Expr>> expressions) {
    return new Term(
        probes.stream()
            .map(
                it ->
                    new Probe(
                        it.input, it.indexKey, it.key, expressions.apply(it.conditions), it.keep))
            .toList());
  }

  /**
   * A lookup of the running row in an index of one input.
   *
   * @param input the join's input that is probed
   * @param indexKey by which that input is indexed; empty for a cross join
   * @param key the position in the running row of the value for each of its parts
   * @param conditions what else must hold of the running row followed by the matched row; none of
   *     them can fail
   * @param keep the positions, in those two rows laid end to end, that form the next running row
   */
  public record Probe(
      int input,
      SearchKey indexKey,
      List<Integer> key,
      List<Expr> conditions,
      List<Integer> keep) {}
}
