package io.serai.warehouse.repository;

import io.serai.catalog.Attribute;
import io.serai.catalog.DomainMap;
import io.serai.catalog.Referent;
import io.serai.catalog.Relation;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.JavaValues;
import io.serai.sql.lineage.Codes;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.RepositoryStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** CREATE DOMAIN MAP. */
final class CreateMap implements Handler<RepositoryStatement.CreateMap> {
  @Override
  public CommandTag run(RepositoryStatement.CreateMap create, Execution execution) {
    Relation source = execution.binder().relation(create.from().table());
    Attribute from = CommentOn.column(source, create.from().column());
    Relation target = execution.binder().relation(create.to().table());
    Attribute to = CommentOn.column(target, create.to().column());
    Map<String, DomainMap.Pair> pairs = new LinkedHashMap<>();
    for (RepositoryStatement.CodePair pair : create.pairs()) {
      String code = code(pair.from(), from, pair.position());
      String result = pair.to() == null ? null : code(pair.to(), to, pair.position());
      if (pairs.put(code, new DomainMap.Pair(code, result, pair.resolution())) != null) {
        throw SqlState.INVALID_OBJECT_DEFINITION
            .error("value " + Quoting.string(code) + " is mapped more than once")
            .at(pair.position());
      }
    }
    DomainMap map =
        new DomainMap(
            create.description(),
            Referent.of(source, from),
            Referent.of(target, to),
            List.copyOf(pairs.values()));
    return Register.MAPS.create(
        create.name(), map, create.orReplace(), create.ifNotExists(), execution);
  }

  /** It must be a value of the column's type, and is spelled as the column would spell it. */
  private static String code(String text, Attribute column, int position) {
    try {
      return Codes.text(JavaValues.fromJava(text, column.type(), ZoneOffset.UTC));
    } catch (SeraiException invalid) {
      throw invalid.at(position);
    }
  }
}
