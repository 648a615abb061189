package io.serai.sql.function;

import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.ArrayShape;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Composites;
import io.serai.sql.plan.Expr;
import java.util.List;
import java.util.stream.IntStream;

/** Casts and canonical forms of arrays and records, which are those of their members. */
@Over({Kind.ARRAY, Kind.RECORD})
public final class MemberCasts {
  private MemberCasts() {}

  /** Applies an expression to each member. */
  abstract static class Mapping {
    private final boolean isArray;
    private final Evaluator[] members;
    private final CompositeBuilder builder;
    private final ArrayShape shape = new ArrayShape();

    Mapping(Type result, List<Expr> members) {
      this.isArray = result.isArray();
      this.members = members.stream().map(Evaluator::new).toArray(Evaluator[]::new);
      this.builder = new CompositeBuilder(result);
    }

    final long apply(long value, Heap heap, Heap out) {
      builder.start();
      for (int i = 0; i < Composites.count(value, heap); i++) {
        Evaluator member = members[isArray ? 0 : i];
        if (!Composites.isNull(value, heap, i)
            && member.run(Composites.get(value, heap, i), heap)) {
          builder.add(member.word(), member.heap());
        } else {
          builder.addNull();
        }
      }
      return builder.finish(shape.like(value, heap), out);
    }
  }

  /** Casts that refuse text that is too long. */
  public static final class Fitting extends Mapping implements Zoned {
    public Fitting(CallSite site) {
      super(site.result(), casts(site, false));
    }
  }

  /** Casts that cut text that is too long. */
  public static final class Cutting extends Mapping implements Zoned {
    public Cutting(CallSite site) {
      super(site.result(), casts(site, true));
    }
  }

  /** The canonical form of each member. */
  public static final class Canonical extends Mapping {
    public Canonical(CallSite site) {
      super(
          site.result(),
          site.result().members().stream()
              .map(type -> Functions.canonical(new Expr.Input(0, type)))
              .toList());
    }
  }

  @Sql(value = ".cast(T) T", canFail = true)
  public static long fit(long value, Heap heap, Fitting casts, Heap out) {
    return casts.apply(value, heap, out);
  }

  @Sql(value = ".cut(T) T", canFail = true)
  public static long cut(long value, Heap heap, Cutting casts, Heap out) {
    return casts.apply(value, heap, out);
  }

  @Sql(".canonical(T) T")
  public static long canonical(long value, Heap heap, Canonical forms, Heap out) {
    return forms.apply(value, heap, out);
  }

  /** The cast between two array types, or two record types of one width. */
  static Expr expand(CallSite site, boolean cuts) {
    List<Expr> casts = casts(site, cuts);
    if (casts.stream().allMatch(MemberCasts::changesNothing)) {
      return Exprs.relabel(site.operand(0), site.result());
    }
    String name = Library.INTERNAL + (cuts ? "cut" : Routine.CAST);
    Expr.Call call = Library.call(name, site.result(), site.zone(), site.operand(0));
    return casts.stream().anyMatch(Expr::canFail) ? call : Exprs.infallible(call);
  }

  /** Text that becomes {@code character} keeps its bytes, but is compared in another way. */
  private static boolean changesNothing(Expr cast) {
    return Exprs.unlabelled(cast) instanceof Expr.Input input
        && (input.type().kind() == Kind.CHAR) == (cast.type().kind() == Kind.CHAR);
  }

  private static List<Expr> casts(CallSite site, boolean cuts) {
    List<Type> from = site.operand(0).type().members();
    return IntStream.range(0, from.size())
        .mapToObj(
            i -> {
              List<Expr> member = List.of(new Expr.Input(0, from.get(i)));
              return new Casts(cuts)
                  .expand(new CallSite(member, site.result().member(i), site.zone()));
            })
        .toList();
  }
}
