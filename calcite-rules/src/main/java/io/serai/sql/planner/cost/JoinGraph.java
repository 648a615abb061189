package io.serai.sql.planner.cost;

import io.serai.core.table.Statistics.OfColumn;
import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Inequality;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The size and the keys of the join of any set of a join's inputs. A set is the bits of a long. */
final class JoinGraph {
  private final NaturalJoin join;
  private final Estimator estimator;
  private final Map<Integer, Variable> variables = new TreeMap<>();
  private final List<Variable> joining = new ArrayList<>();
  private final List<Input> inputs = new ArrayList<>();
  private final List<Condition> conditions = new ArrayList<>();
  private final List<Inequality> ranges = new ArrayList<>();
  private final Map<Long, Subset> subsets = new HashMap<>();

  /** How an estimate of a set's size is backed. */
  enum Shape {
    /** One input reaches all others by unique keys, so the join is no larger than that input. */
    KEYED,
    MANY_TO_MANY,
    CROSS_PRODUCT
  }

  record Subset(double rows, Shape shape) {}

  /**
   * @param key a least set of joining variables that is unique, if there is one
   * @param keyHolders for each variable of the key, the inputs that have it
   */
  private record Input(
      double rows, long neighbours, @Nullable ImmutableBitSet key, List<Long> keyHolders) {}

  private record Condition(RexNode expression, ImmutableBitSet variables, double selectivity) {}

  private static final class Variable {
    private final double width;
    private final double[] distinct;
    private long holders;
    private OfColumn narrowest;

    Variable(Type type, OfColumn column, int inputs) {
      this.width = Costs.width(type);
      this.distinct = new double[inputs];
      this.narrowest = column;
    }
  }

  JoinGraph(NaturalJoin join, Estimator estimator) {
    this.join = join;
    this.estimator = estimator;
    for (int input = 0; input < size(); input++) {
      addVariables(input, estimator.of(join.getInput(input)));
    }
    variables.values().stream().filter(it -> Long.bitCount(it.holders) > 1).forEach(joining::add);
    for (RexNode condition : join.conditions()) {
      Inequality range = Inequality.of(condition);
      if (range != null && isIndexable(range.low()) && isIndexable(range.high())) {
        ranges.add(range);
      }
    }
    for (int input = 0; input < size(); input++) {
      inputs.add(describe(input, estimator.rows(join.getInput(input))));
    }
    Selectivity selectivity = new Selectivity(id -> variable(id).narrowest);
    for (RexNode condition : join.conditions()) {
      conditions.add(
          new Condition(condition, Scalars.columns(condition), selectivity.of(List.of(condition))));
    }
  }

  int size() {
    return join.getInputs().size();
  }

  long all() {
    return (1L << size()) - 1;
  }

  Estimate estimate() {
    return new Estimate(
        rows(all()), join.outputs().stream().map(id -> variable(id).narrowest).toList());
  }

  double rows(long set) {
    return subset(set).rows();
  }

  Subset subset(long set) {
    return subsets.computeIfAbsent(set, this::measure);
  }

  /** Whether each input of a set shares a variable or a range with some other input of the join. */
  boolean allHaveNeighbours(long set) {
    return members(set).stream().allMatch(input -> inputs.get(input).neighbours() != 1L << input);
  }

  /** The conditions that can be tested on a set's rows. */
  List<RexNode> conditions(long set) {
    return conditions.stream().filter(it -> covers(set, it)).map(Condition::expression).toList();
  }

  /** The variables of a set that the rest of the join, or its output, needs. */
  ImmutableBitSet visible(long set) {
    ImmutableBitSet.Builder wanted = ImmutableBitSet.builder().addAll(join.outputs());
    for (Condition condition : conditions) {
      if (Long.bitCount(set) == 1 || !covers(set, condition)) {
        wanted.addAll(condition.variables());
      }
    }
    ImmutableBitSet.Builder visible = ImmutableBitSet.builder();
    variables.forEach(
        (id, variable) -> {
          if ((variable.holders & set) != 0 && (wanted.get(id) || (variable.holders & ~set) != 0)) {
            visible.set(id);
          }
        });
    return visible.build();
  }

  double width(long set) {
    double width = 0;
    for (int id : visible(set)) {
      width += variable(id).width;
    }
    return width;
  }

  /**
   * What to index a set by, for rows of another. A unique key is enough, and serves every probe
   * that knows it, whatever else that probe knows.
   */
  ImmutableBitSet indexKey(long probed, long running) {
    ImmutableBitSet key = shared(probed, running);
    for (int id : key) {
      if (key.cardinality() > 1 && isUnique(probed, key.clear(id))) {
        key = key.clear(id);
      }
    }
    return key;
  }

  /** The inequalities that an index of a set serves for rows of another, beyond its key. */
  List<Inequality> bounds(long probed, long running) {
    List<Inequality> across = new ArrayList<>();
    for (Inequality range : ranges) {
      long low = holders(range.low()) & (probed | running);
      long high = holders(range.high()) & (probed | running);
      boolean isAcross =
          (isWithin(low, probed) && isWithin(high, running))
              || (isWithin(low, running) && isWithin(high, probed));
      if (isAcross && !comparesFewWithTheirGroup(probed, (low | high) & running)) {
        across.add(range);
      }
    }
    return across.isEmpty() || isUnique(probed, shared(probed, running))
        ? List.of()
        : Inequality.narrowest(across, side -> (holders(side) & probed) != 0);
  }

  static List<Integer> members(long set) {
    return ImmutableBitSet.valueOf(set).asList();
  }

  private Variable variable(int id) {
    return Objects.requireNonNull(variables.get(id));
  }

  /** As in "below its key's average", which a good part of the key's rows always is. */
  private boolean comparesFewWithTheirGroup(long probed, long bounding) {
    int input = Long.numberOfTrailingZeros(probed);
    RelNode rows = join.getInput(input);
    RelNode source =
        Select.merged(join.getInput(Long.numberOfTrailingZeros(bounding))).inputs().get(0);
    List<RexNode> key =
        join.columns(input, shared(probed, bounding)).asList().stream()
            .map(column -> Rexes.column(rows, column))
            .toList();
    return Long.bitCount(probed) == 1
        && source.stripped() instanceof Aggregate
        && estimator.hasFewRowsPer(rows, key);
  }

  private static boolean isWithin(long some, long set) {
    return some != 0 && (some & ~set) == 0;
  }

  /** The inputs that have a side of one of the ranges. */
  private long holders(RexNode side) {
    return variable(Keys.columnOf(side)).holders;
  }

  private boolean isIndexable(RexNode side) {
    int id = Keys.columnOf(side);
    return id >= 0 && !Constraints.hasAtMostOneRow(join.getInput(join.holder(id)));
  }

  private void addVariables(int input, Estimate estimate) {
    List<Type> types = RelTypes.typesOf(join.getInput(input));
    for (int column = 0; column < types.size(); column++) {
      OfColumn values = estimate.columns().get(column);
      int id = join.variables(input).get(column);
      variables.putIfAbsent(id, new Variable(types.get(column), values, size()));
      Variable variable = variable(id);
      variable.holders |= 1L << input;
      variable.distinct[input] = values.distinct();
      if (values.distinct() < variable.narrowest.distinct()) {
        variable.narrowest = values;
      }
    }
  }

  private Input describe(int input, double rows) {
    long self = 1L << input;
    RelNode node = join.getInput(input);
    ImmutableBitSet key = shared(self, ~self);
    long neighbours = self;
    for (int id : key) {
      neighbours |= variable(id).holders;
    }
    for (Inequality range : ranges) {
      long both = holders(range.low()) | holders(range.high());
      neighbours |= (both & self) == 0 ? 0 : both;
    }
    if (!Constraints.isUnique(node, join.columns(input, key))) {
      return new Input(rows, neighbours, null, List.of());
    }
    for (int id : key) {
      if (Constraints.isUnique(node, join.columns(input, key.clear(id)))) {
        key = key.clear(id);
      }
    }
    return new Input(
        rows, neighbours, key, key.asList().stream().map(id -> variable(id).holders).toList());
  }

  private ImmutableBitSet shared(long a, long b) {
    ImmutableBitSet.Builder shared = ImmutableBitSet.builder();
    variables.forEach(
        (id, variable) -> {
          if ((variable.holders & a) != 0 && (variable.holders & b) != 0) {
            shared.set(id);
          }
        });
    return shared.build();
  }

  private boolean covers(long set, Condition condition) {
    for (int id : condition.variables()) {
      if ((variable(id).holders & set) == 0) {
        return false;
      }
    }
    return true;
  }

  private Subset measure(long set) {
    double rows = 1;
    double bound = Double.POSITIVE_INFINITY;
    for (long rest = set; rest != 0; rest &= rest - 1) {
      int input = Long.numberOfTrailingZeros(rest);
      rows *= inputs.get(input).rows() * correlation(input, set);
      if (reach(1L << input, set) == set) {
        bound = Math.min(bound, inputs.get(input).rows());
      }
      rows = Math.min(rows / newKeys(input, set & ~rest), Double.MAX_VALUE);
    }
    rows = Math.min(rows, bound);
    for (Condition condition : conditions) {
      rows *= Long.bitCount(set) > 1 && covers(set, condition) ? condition.selectivity() : 1;
    }
    Shape unbounded = isConnected(set) ? Shape.MANY_TO_MANY : Shape.CROSS_PRODUCT;
    return new Subset(Estimate.clamp(rows), Double.isFinite(bound) ? Shape.KEYED : unbounded);
  }

  /** One in how many pairs of a row of an input and a row of some earlier inputs has equal keys. */
  private double newKeys(int input, long earlier) {
    double keys = 1;
    for (Variable variable : joining) {
      if ((variable.holders >> input & 1) != 0 && (variable.holders & earlier) != 0) {
        double fewest = Double.POSITIVE_INFINITY;
        for (long rest = variable.holders & earlier; rest != 0; rest &= rest - 1) {
          fewest = Math.min(fewest, variable.distinct[Long.numberOfTrailingZeros(rest)]);
        }
        keys *= Math.max(fewest, variable.distinct[input]);
      }
    }
    return keys;
  }

  /** The columns of a key are not independent: it has no more values than its input has rows. */
  private double correlation(int input, long set) {
    Input described = inputs.get(input);
    ImmutableBitSet key = described.key();
    if (key == null || key.cardinality() < 2 || !isFound(input, set & ~(1L << input))) {
      return 1;
    }
    double combinations = 1;
    for (int id : key) {
      combinations *= variable(id).distinct[input];
    }
    return Math.max(1, combinations / described.rows());
  }

  /** Whether rows of some inputs hold the whole key of another. */
  private boolean isFound(int input, long by) {
    for (long holders : inputs.get(input).keyHolders()) {
      if ((holders & by) == 0) {
        return false;
      }
    }
    return inputs.get(input).key() != null;
  }

  /** The inputs of a set that one row of each of some inputs leads to by unique keys. */
  private long reach(long from, long set) {
    for (long rest = set & ~from; rest != 0; rest &= rest - 1) {
      if (isFound(Long.numberOfTrailingZeros(rest), from)) {
        return reach(from | Long.lowestOneBit(rest), set);
      }
    }
    return from;
  }

  private boolean isUnique(long set, ImmutableBitSet known) {
    long found = 0;
    for (int input : members(set)) {
      ImmutableBitSet key = inputs.get(input).key();
      found |= key != null && known.contains(key) ? 1L << input : 0;
    }
    return reach(found, set) == set;
  }

  /** An input of one row multiplies nothing, so it need not be connected. */
  private boolean isConnected(long set) {
    long several = set & ~reach(0, set);
    long reached = Long.lowestOneBit(several);
    for (long open = reached; open != 0; ) {
      long next = inputs.get(Long.numberOfTrailingZeros(open)).neighbours() & set & ~reached;
      open = (open & (open - 1)) | next;
      reached |= next;
    }
    return (several & ~reached) == 0;
  }
}
