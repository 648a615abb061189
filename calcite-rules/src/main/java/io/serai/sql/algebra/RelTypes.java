package io.serai.sql.algebra;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/**
 * Serai's types as Calcite's.
 *
 * <p>A boolean is Calcite's own, since its rules build and read conditions. Every other type is
 * opaque to Calcite, and all are nullable, so that it can neither widen a type by its own rules nor
 * conclude anything from NOT NULL.
 */
public final class RelTypes {
  static final RelDataTypeFactory FACTORY = new Factory();

  private static final RelDataType BOOLEAN =
      FACTORY.createTypeWithNullability(FACTORY.createSqlType(SqlTypeName.BOOLEAN), true);

  private RelTypes() {}

  public static RelDataType of(Type type) {
    return type.kind() == Kind.BOOLEAN ? BOOLEAN : ((Factory) FACTORY).carrying(type);
  }

  public static Type typeOf(RelDataType type) {
    if (type instanceof Carrier carrier) {
      return carrier.type;
    }
    if (type.getSqlTypeName() == SqlTypeName.BOOLEAN) {
      return Type.BOOLEAN;
    }
    throw new IllegalArgumentException("not one of Serai's types: " + type);
  }

  public static Type typeOf(RexNode expression) {
    return typeOf(expression.getType());
  }

  /** The types of a node's columns. */
  public static List<Type> typesOf(RelNode node) {
    return node.getRowType().getFieldList().stream().map(field -> typeOf(field.getType())).toList();
  }

  /** A row type. Calcite wants distinct names, so a repeated one gets a number. */
  public static RelDataType row(List<String> names, List<RelDataType> types) {
    List<String> distinct = SqlValidatorUtil.uniquify(names, true);
    List<RelDataTypeField> fields = new ArrayList<>(types.size());
    for (int i = 0; i < types.size(); i++) {
      fields.add(new RelDataTypeFieldImpl(distinct.get(i), i, types.get(i)));
    }
    return new RelRecordType(fields);
  }

  private static final class Factory extends SqlTypeFactoryImpl {
    Factory() {
      super(RelDataTypeSystem.DEFAULT);
    }

    /** Calcite compares types by identity in places, so equal ones are interned. */
    RelDataType carrying(Type type) {
      return canonize(new Carrier(type));
    }

    /** Asked for a union's row type, whose inputs the binder has already made alike. */
    @Override
    public RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
      return types.get(0);
    }
  }

  private static final class Carrier extends RelDataTypeImpl {
    private final Type type;

    Carrier(Type type) {
      this.type = type;
      computeDigest();
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
      text.append(withDetail ? type.fingerprint() : type);
    }

    @Override
    public SqlTypeName getSqlTypeName() {
      return SqlTypeName.OTHER;
    }

    @Override
    public boolean isNullable() {
      return true;
    }
  }
}
