package io.serai.routes.sink.cassandra;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.NoNodeAvailableException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.ServerError;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.datastax.oss.driver.api.core.servererrors.WriteFailureException;
import com.google.common.base.Throwables;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLException;

/** Says what the driver's failures mean, and whether waiting may mend them. */
final class Failures {
  private Failures() {}

  static SeraiException explain(Throwable failure, Destination destination) {
    List<Throwable> causes = causes(failure);
    if (any(causes, SeraiException.class)) {
      return SeraiException.from(failure);
    }
    Cluster cluster = destination.cluster();
    Throwable root = causes.get(causes.size() - 1);
    String why = ": " + (root.getMessage() == null ? root : root.getMessage());
    if (any(causes, AuthenticationException.class)) {
      return destination
          .settings()
          .error(SqlState.INVALID_PASSWORD, "cannot log in to " + cluster + why)
          .hint("Check the options username and password.");
    }
    if (any(causes, UnauthorizedException.class)) {
      return destination
          .settings()
          .error(SqlState.INSUFFICIENT_PRIVILEGE, "was refused by " + cluster + why)
          .hint("Grant its role CREATE, ALTER, DROP, SELECT and MODIFY on the keyspace.");
    }
    if (any(causes, QueryValidationException.class)
        || any(causes, WriteFailureException.class)
        || any(causes, ServerError.class)) {
      return destination
          .settings()
          .error(SqlState.DATA_EXCEPTION, "was refused by " + cluster + why)
          .hint("Correct the row or the table. The sink then goes on by itself.");
    }
    if (any(causes, GeneralSecurityException.class)
        || any(causes, SSLException.class)
        || causes.stream().anyMatch(it -> String.valueOf(it.getMessage()).contains("SSL"))) {
      return destination
          .settings()
          .error(SqlState.UNABLE_TO_CONNECT, "cannot use TLS with " + cluster + why)
          .hint("Check the options ssl, ssl_truststore and ssl_truststore_password.");
    }
    if (any(causes, DriverException.class)) {
      return destination
          .settings()
          .error(SqlState.UNABLE_TO_CONNECT, "cannot reach " + cluster + why)
          .hint(
              any(causes, NoNodeAvailableException.class)
                  ? "Check that it runs, and that the hosts are in the option datacenter."
                  : "Check that it runs, and the option hosts.");
    }
    return destination
        .settings()
        .error(SqlState.INVALID_PARAMETER_VALUE, "cannot use " + cluster + why)
        .causedBy(failure);
  }

  /** Down through what the first node said, where all failed. */
  private static List<Throwable> causes(Throwable failure) {
    List<Throwable> causes = new ArrayList<>(Throwables.getCausalChain(failure));
    if (Throwables.getRootCause(failure) instanceof AllNodesFailedException all) {
      all.getAllErrors().values().stream()
          .flatMap(List::stream)
          .findFirst()
          .ifPresent(first -> causes.addAll(causes(first)));
    }
    return causes;
  }

  private static boolean any(List<Throwable> causes, Class<? extends Throwable> type) {
    return causes.stream().anyMatch(type::isInstance);
  }
}
