package io.serai.warehouse.statement;

import static java.util.Objects.requireNonNull;

import io.serai.core.error.SeraiException;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The registry of handlers. It is filled while the warehouse opens, and only read afterwards. */
public final class Statements {
  private final Map<Class<?>, List<Entry<?>>> entries = new HashMap<>();
  private final List<Consumer<Execution>> syncSteps = new ArrayList<>();

  public <S extends Statement> void register(Class<S> type, Handler<? super S> handler) {
    register(type, statement -> true, handler);
  }

  /** For the statements of a type that meet a condition, such as a DROP of one kind of object. */
  public <S extends Statement> void register(
      Class<S> type, Predicate<S> condition, Handler<? super S> handler) {
    entries
        .computeIfAbsent(type, unused -> new ArrayList<>())
        .add(new Entry<>(type, condition, handler));
  }

  /**
   * Sends some of the statements that are registered already to another handler, where the objects
   * that they name call for that.
   */
  public <S extends Statement> void divert(
      Class<S> type, BiPredicate<S, Execution> condition, Handler<S> handler) {
    requireNonNull(entries.get(type)).replaceAll(entry -> entry.diverted(type, condition, handler));
  }

  /**
   * Gives a feature a part in every SYNC. The step runs once the sources have caught up, after
   * those of earlier features, and returns when what the feature derives is visible. It runs again
   * after any sinks have caught up, so it should be cheap when nothing is new.
   */
  public void onSync(Consumer<Execution> step) {
    syncSteps.add(step);
  }

  public void runSyncSteps(Execution execution) {
    syncSteps.forEach(step -> step.accept(execution));
  }

  public Command<?> find(Statement statement) {
    for (Entry<?> entry : entries.getOrDefault(statement.getClass(), List.of())) {
      Command<?> command = entry.match(statement);
      if (command != null) {
        return command;
      }
    }
    String words = statement.getClass().getSimpleName().replaceAll("(?<=.)(?=[A-Z])", " ");
    throw SeraiException.unsupported(words.toUpperCase(Locale.ROOT));
  }

  /** A statement with its handler. */
  public record Command<S extends Statement>(S statement, Handler<? super S> handler) {
    public CommandTag run(Execution execution) {
      return handler.run(statement, execution);
    }

    /** Begins the statement if it is {@link Streaming}, and else gives null. */
    public @Nullable RowSource stream(Execution execution) {
      return handler instanceof Streaming<? super S> streaming
          ? streaming.open(statement, execution)
          : null;
    }

    public @Nullable Variants variants() {
      return handler.variants(statement);
    }

    public Description describe(Execution execution) {
      return handler.describe(statement, execution);
    }
  }

  private record Entry<S extends Statement>(
      Class<S> type, Predicate<S> condition, Handler<? super S> handler) {
    <T extends Statement> Entry<S> diverted(
        Class<T> same, BiPredicate<T, Execution> applies, Handler<T> other) {
      return new Entry<>(
          type,
          condition,
          new Handler<S>() {
            @Override
            public CommandTag run(S statement, Execution execution) {
              return applies.test(same.cast(statement), execution)
                  ? other.run(same.cast(statement), execution)
                  : handler.run(statement, execution);
            }

            @Override
            public Description describe(S statement, Execution execution) {
              return handler.describe(statement, execution);
            }

            @Override
            public boolean isRepeatable() {
              return handler.isRepeatable();
            }
          });
    }

    @Nullable Command<S> match(Statement statement) {
      S typed = type.cast(statement);
      return condition.test(typed) ? new Command<>(typed, handler) : null;
    }
  }
}
