package io.serai.acceptance;

import java.io.IOException;

/**
 * The process of a {@link CassandraServer}. It ends with its parent, which holds its input open.
 */
final class CassandraServerMain {
  static final String READY = "Cassandra is ready";

  private CassandraServerMain() {}

  public static void main(String[] arguments) throws IOException {
    try {
      // Only this process has Cassandra's classes.
      Class.forName("org.apache.cassandra.service.CassandraDaemon")
          .getMethod("main", String[].class)
          .invoke(null, (Object) arguments);
      System.out.println(READY);
      System.in.readAllBytes();
    } catch (ReflectiveOperationException | LinkageError failure) {
      failure.printStackTrace(System.out);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }
}
