package io.serai.warehouse.member;

import io.serai.core.type.Type;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** SHOW MEMBERS. It waits for nothing. */
record ShowMembers(Roster roster) implements Listing<Statement.ShowMembers> {
  @Override
  public List<ResultColumn> columns(Statement.ShowMembers show) {
    return List.of(
        ResultColumn.text("address"),
        ResultColumn.text("sql_address"),
        ResultColumn.text("role"),
        new ResultColumn("epoch", Type.BIGINT),
        new ResultColumn("state_bytes", Type.BIGINT),
        new ResultColumn("state_share", Type.DOUBLE),
        new ResultColumn("source_routes", Type.INTEGER));
  }

  @Override
  public void list(Statement.ShowMembers show, Execution execution, Rows out) {
    for (String address : roster.absent()) {
      execution.notice("member " + address + " is listed, but is not in the cluster");
    }
    for (MemberStatus member : roster.present()) {
      out.add(
          member.address(),
          member.sqlAddress(),
          member.role(),
          member.epoch(),
          member.stateBytes(),
          member.stateShare(),
          member.sourceRoutes());
    }
  }
}
