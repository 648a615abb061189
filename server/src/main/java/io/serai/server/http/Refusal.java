package io.serai.server.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;

/** A failure with the HTTP status that it is answered by. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient HttpResponseStatus status;
  private final transient Problem problem;

  Refusal(HttpResponseStatus status, SeraiException cause) {
    super(cause.getMessage(), cause, false, false);
    this.status = status;
    this.problem = cause.problem();
  }

  static Refusal of(Throwable failure) {
    if (failure instanceof Refusal refusal) {
      return refusal;
    }
    SeraiException cause = SeraiException.from(failure);
    return new Refusal(
        switch (cause.state()) {
          case INSUFFICIENT_PRIVILEGE -> HttpResponseStatus.FORBIDDEN;
          case TOO_MANY_CONNECTIONS, ADMIN_SHUTDOWN, CONNECTION_DOES_NOT_EXIST ->
              HttpResponseStatus.SERVICE_UNAVAILABLE;
          case INTERNAL_ERROR, DATA_CORRUPTED, DISK_FULL, OUT_OF_MEMORY ->
              HttpResponseStatus.INTERNAL_SERVER_ERROR;
          default -> HttpResponseStatus.BAD_REQUEST;
        },
        cause);
  }

  static Refusal notFound() {
    return new Refusal(
        HttpResponseStatus.NOT_FOUND, SqlState.UNDEFINED_OBJECT.error("no such path"));
  }

  HttpResponseStatus status() {
    return status;
  }

  Problem problem() {
    return problem;
  }

  ObjectNode body() {
    return Json.object().set("error", Json.problem(problem));
  }
}
