package io.serai.sql.syntax;

import io.serai.sql.syntax.Statement.ObjectKind;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads the kind of object after CREATE, ALTER, DROP or SHOW CREATE. */
final class ObjectKinds {
  private static final String[] UNSUPPORTED =
      """
      access method,aggregate,cast,collation,constraint trigger,conversion,database,\
      default privileges,domain,event trigger,extension,foreign data wrapper,foreign table,\
      function,global,group,language,large object,local,operator,owned,policy,\
      procedure,publication,recursive view,role,routine,rule,server,\
      statistics,subscription,system,tablespace,temp,temporary,text search,transform,trigger,type,\
      unique index,unlogged,user"""
          .split(",", -1);

  private static final Set<ObjectKind> WITHOUT_SCHEMA =
      Set.of(
          ObjectKind.SCHEMA,
          ObjectKind.SOURCE,
          ObjectKind.SINK,
          ObjectKind.VAULT,
          ObjectKind.PATHWAY);

  private ObjectKinds() {}

  static ObjectKind read(Tokens in, String verb) {
    for (ObjectKind kind : ObjectKind.values()) {
      if (in.accept(kind.sql().toLowerCase(Locale.ROOT))) {
        return kind;
      }
    }
    if (in.at("sequence")) {
      throw in.unsupported(verb + " SEQUENCE")
          .hint(
              "Use a serial or identity column. ALTER TABLE … ALTER … RESTART moves its counter.");
    }
    in.refuse(verb, UNSUPPORTED);
    throw in.unexpected();
  }

  /** The name of an object, which has one part unless the object lies in a schema. */
  static QualifiedName name(Tokens in, ObjectKind kind) {
    if (!WITHOUT_SCHEMA.contains(kind)) {
      return in.qualifiedName();
    }
    Name name = in.name();
    return new QualifiedName(List.of(name.text()), in.since(name.position()));
  }
}
