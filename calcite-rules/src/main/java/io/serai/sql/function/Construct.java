package io.serai.sql.function;

import static io.serai.sql.function.Exprs.special;

import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.ObjectIds;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Expr.Form;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The functions that give NULL a meaning, spelled out in strict routines and special forms. */
enum Construct implements Definition {
  GREATEST(1) {
    @Override
    Signature resolve(List<@Nullable Type> arguments) {
      return overCommonType(arguments);
    }

    @Override
    public Expr expand(CallSite site) {
      return extreme("<", site);
    }
  },

  LEAST(1) {
    @Override
    Signature resolve(List<@Nullable Type> arguments) {
      return overCommonType(arguments);
    }

    @Override
    public Expr expand(CallSite site) {
      return extreme(">", site);
    }
  },

  NULLIF(2) {
    @Override
    Signature resolve(List<@Nullable Type> arguments) {
      List<Type> parameters = new ArrayList<>(Operators.resolve("=", arguments).parameters());
      // PostgreSQL compares integers, and floats, of different widths without a cast.
      Type first = arguments.get(0);
      Kind compared = parameters.get(0).kind();
      if (first != null
          && (first.kind().isInteger()
              ? compared.isInteger()
              : first.kind().isFloat() && compared.isFloat())) {
        parameters.set(0, first);
      }
      return signature(parameters, parameters.get(0));
    }

    @Override
    public Expr expand(CallSite site) {
      Expr equal = compare("=", site.operand(0), site.operand(1), site);
      Expr none = new Expr.Literal(Value.nullOf(site.result()));
      return special(
          Form.CASE, site.result(), equal, none, Exprs.relabel(site.operand(0), site.result()));
    }
  },

  IS_DISTINCT_FROM(2) {
    @Override
    Signature resolve(List<@Nullable Type> arguments) {
      return signature(Operators.resolve("=", arguments).parameters(), Type.BOOLEAN);
    }

    @Override
    public Expr expand(CallSite site) {
      return compareWithNulls("<>", site);
    }
  },

  IS_NOT_DISTINCT_FROM(2) {
    @Override
    Signature resolve(List<@Nullable Type> arguments) {
      return signature(Operators.resolve("=", arguments).parameters(), Type.BOOLEAN);
    }

    @Override
    public Expr expand(CallSite site) {
      return compareWithNulls("=", site);
    }
  },

  PG_TYPEOF(1) {
    @Override
    Signature resolve(List<@Nullable Type> arguments) {
      if (arguments.size() > 1) {
        throw new Resolution(sqlName(), arguments).undefined();
      }
      Definition definition =
          arguments.get(0) == null ? site -> named(UNKNOWN_OID, "unknown") : this;
      return new Signature(sqlName(), untypedAsText(arguments), Type.of(Kind.REGTYPE), definition);
    }

    @Override
    public Expr expand(CallSite site) {
      Type type = site.operand(0).type();
      return named(type.oid(), type.name());
    }

    private Expr named(int oid, String name) {
      Heap heap = new Heap();
      return new Expr.Literal(Value.of(Type.of(Kind.REGTYPE), ObjectIds.of(oid, name, heap), heap));
    }
  },

  CONCAT(1) {
    @Override
    Signature resolve(List<@Nullable Type> arguments) {
      return signature(untypedAsText(arguments), Type.TEXT);
    }

    @Override
    public Expr expand(CallSite site) {
      return concatenate(site.operands().stream().map(it -> printed(it, site)).toList());
    }
  },

  CONCAT_WS(2) {
    @Override
    Signature resolve(List<@Nullable Type> arguments) {
      List<Type> parameters = untypedAsText(arguments);
      if (!parameters.set(0, Type.TEXT).kind().isText()) {
        throw new Resolution(sqlName(), arguments).undefined();
      }
      return signature(parameters, Type.TEXT);
    }

    /** Puts the separator before every value, then drops the first one. */
    @Override
    public Expr expand(CallSite site) {
      Expr separator = site.operand(0);
      List<Expr> parts =
          site.operands().stream().skip(1).map(it -> join(separator, printed(it, site))).toList();
      return Library.call(Library.INTERNAL + "behead", Type.TEXT, concatenate(parts), separator);
    }
  };

  private static final int UNKNOWN_OID = 705;

  private final int leastArguments;

  Construct(int leastArguments) {
    this.leastArguments = leastArguments;
  }

  static @Nullable Construct named(String name) {
    for (Construct construct : values()) {
      if (construct.sqlName().equals(name)) {
        return construct;
      }
    }
    return null;
  }

  boolean takes(int arguments) {
    return arguments >= leastArguments;
  }

  abstract Signature resolve(List<@Nullable Type> arguments);

  @Override
  public boolean isStrict() {
    return false;
  }

  String sqlName() {
    String lower = name().toLowerCase(Locale.ROOT);
    return lower.startsWith("is_") ? lower.replace('_', ' ') : lower;
  }

  Signature signature(List<Type> parameters, Type result) {
    return new Signature(sqlName(), parameters, result, this);
  }

  Signature overCommonType(List<@Nullable Type> arguments) {
    Type common = Casts.commonType(name(), arguments);
    // Refuses a type that has no order.
    Operators.resolve("<", List.of(common, common));
    return signature(Collections.nCopies(arguments.size(), common), common);
  }

  /** The first value that no later one beats. */
  private static Expr extreme(String losesTo, CallSite site) {
    Type type = site.result();
    return Exprs.balanced(
        site.operands().stream().map(it -> Exprs.relabel(it, type)).toList(),
        (a, b) -> {
          Expr loses =
              special(Form.COALESCE, Type.BOOLEAN, compare(losesTo, a, b, site), Exprs.isNull(a));
          return special(Form.CASE, type, loses, b, a);
        });
  }

  private static Expr compareWithNulls(String operator, CallSite site) {
    Expr a = site.operand(0);
    Expr b = site.operand(1);
    return special(
        Form.COALESCE,
        Type.BOOLEAN,
        compare(operator, a, b, site),
        compare(operator, Exprs.isNull(a), Exprs.isNull(b), site));
  }

  private static Expr compare(String operator, Expr a, Expr b, CallSite site) {
    Signature signature = Operators.resolve(operator, List.of(a.type(), b.type()));
    return signature.call(
        List.of(
            Casts.apply(a, signature.parameters().get(0), site.zone()),
            Casts.apply(b, signature.parameters().get(1), site.zone())),
        site.zone());
  }

  private static List<Type> untypedAsText(List<@Nullable Type> arguments) {
    List<Type> types = new ArrayList<>();
    arguments.forEach(type -> types.add(type == null ? Type.TEXT : type));
    return types;
  }

  /** The value as a client sees it, which for booleans and padded text is not its cast. */
  private static Expr printed(Expr value, CallSite site) {
    if (value.type().kind().isText()) {
      return Exprs.relabel(value, Type.TEXT);
    }
    return value.type().kind() == Kind.BOOLEAN
        ? Library.call(Library.INTERNAL + "print", Type.TEXT, value)
        : Casts.apply(value, Type.TEXT, site.zone());
  }

  private static Expr concatenate(List<Expr> parts) {
    Expr empty = Exprs.text("");
    return Exprs.balanced(
        parts.stream().map(part -> special(Form.COALESCE, Type.TEXT, part, empty)).toList(),
        Construct::join);
  }

  private static Expr join(Expr a, Expr b) {
    return Library.call("||", Type.TEXT, a, b);
  }
}
