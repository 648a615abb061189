package io.serai.cluster.member;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.config.SerializationConfig;
import com.hazelcast.internal.nio.BufferObjectDataOutput;
import com.hazelcast.internal.serialization.InternalSerializationService;
import com.hazelcast.internal.serialization.impl.DefaultSerializationServiceBuilder;
import com.hazelcast.jet.impl.execution.init.CustomClassLoadedObject;
import java.awt.Point;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class AllowedClassesTest {
  private final InternalSerializationService serialization = guarded();

  @Test
  void anExceptionTravels() {
    assertThat(copy(new IllegalStateException(new CancellationException())))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void anotherClassIsRefusedAlsoWhereJetReadsIt() throws IOException {
    Point unlisted = new Point();

    assertThatThrownBy(() -> copy(unlisted)).hasStackTraceContaining("Point is not allowed");
    BufferObjectDataOutput out = serialization.createObjectDataOutput();
    CustomClassLoadedObject.write(out, unlisted);
    assertThatThrownBy(
            () ->
                CustomClassLoadedObject.read(
                    serialization.createObjectDataInput(out.toByteArray())))
        .hasStackTraceContaining("REJECTED");
  }

  private Object copy(Object object) {
    return serialization.toObject(serialization.toData(object));
  }

  private static InternalSerializationService guarded() {
    SerializationConfig config = new SerializationConfig();
    AllowedClasses.enforce(config);
    return new DefaultSerializationServiceBuilder().setConfig(config).build();
  }
}
