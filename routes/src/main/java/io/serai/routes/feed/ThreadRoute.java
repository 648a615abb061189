package io.serai.routes.feed;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.SeraiException;
import io.serai.core.thread.Threads;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.StartupSummaryLevel;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.DefaultEndpoint;

/**
 * A Camel route in a context of its own, whose exchanges one thread sends.
 *
 * @param <T> the body of an exchange
 * @param <R> the route's answer to one
 */
public final class ThreadRoute<T, R> implements AutoCloseable {
  private final CamelContext camel = new DefaultCamelContext();
  private final Driver<T, R> driver;

  /** What runs on the route's thread. */
  public interface Driver<T, R> {
    /** Runs until {@link #stop} has been called and the thread interrupted. */
    void run(CamelContext camel, Function<T, R> route);

    /** Ends any wait that an interrupt does not. */
    void stop();
  }

  /** Starts the route, which leads from the driver to {@code end}. */
  public ThreadRoute(Path folder, String type, String id, Driver<T, R> driver, Function<T, R> end) {
    this.driver = driver;
    camel.getCamelContextExtension().setName(id);
    camel.disableJMX();
    RouteMeter.install(camel, folder);
    camel.setStreamCaching(false);
    camel.setStartupSummaryLevel(StartupSummaryLevel.Off);
    Endpoint start = new DriverEndpoint(type + ":" + id);
    start.setCamelContext(camel);
    Processor last =
        exchange -> {
          Message message = exchange.getMessage();
          message.setBody(end.apply(body(message)));
        };
    addRoute(start, id, last);
    camel.start();
  }

  /** Starts another route beside it, and returns its entrance. Any thread may send to that. */
  public <B> Consumer<B> branch(String name, Consumer<B> end) {
    Endpoint start = camel.getEndpoint("direct:" + name + "?block=false");
    addRoute(start, camel.getName() + "-" + name, it -> end.accept(body(it.getMessage())));
    ProducerTemplate sender = camel.createProducerTemplate();
    return body -> {
      Exception failure = sender.send(start, it -> it.getMessage().setBody(body)).getException();
      if (failure != null) {
        throw SeraiException.from(failure);
      }
    };
  }

  @Override
  public void close() {
    camel.stop();
  }

  private void addRoute(Endpoint start, String id, Processor last) {
    try {
      RouteBuilder.addRoutes(
          camel,
          routes -> {
            // The sender recovers by itself, and a logged exchange would show rows.
            routes.errorHandler(routes.noErrorHandler());
            routes.from(start).routeId(id).process(last);
          });
    } catch (Exception e) {
      throw SeraiException.from(e);
    }
  }

  // Only this class sets a body.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <B> B body(Message message) {
    return (B) requireNonNull(message.getBody());
  }

  private final class DriverEndpoint extends DefaultEndpoint {
    DriverEndpoint(String uri) {
      setEndpointUri(uri);
    }

    @Override
    public DefaultConsumer createConsumer(Processor processor) {
      return new DriverConsumer(this, processor);
    }

    @Override
    public Producer createProducer() {
      throw new UnsupportedOperationException("only the route's own thread sends to it");
    }
  }

  private final class DriverConsumer extends DefaultConsumer {
    private final Thread thread;

    DriverConsumer(Endpoint endpoint, Processor processor) {
      super(endpoint, processor);
      this.thread = Threads.named(camel.getName()).newThread(() -> driver.run(camel, this::send));
    }

    @Override
    protected void doStart() throws Exception {
      super.doStart();
      thread.start();
    }

    @Override
    protected void doStop() throws Exception {
      driver.stop();
      thread.interrupt();
      Uninterruptibles.joinUninterruptibly(thread);
      super.doStop();
    }

    private R send(T body) {
      Exchange exchange = createExchange(false);
      try {
        exchange.getMessage().setBody(body);
        getProcessor().process(exchange);
        if (exchange.getException() != null) {
          throw exchange.getException();
        }
        return body(exchange.getMessage());
      } catch (Exception e) {
        throw SeraiException.from(e);
      } finally {
        releaseExchange(exchange, false);
      }
    }
  }
}
