package io.serai.warehouse.member;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** Lists the members of a cluster, or a single node. */
public final class MemberFeature implements Feature {
  @Override
  public void start(Engine engine, Statements statements) {
    Roster roster = new Roster(engine);
    engine.share(Roster.class, roster);
    statements.register(Statement.ShowMembers.class, new ShowMembers(roster));
  }
}
