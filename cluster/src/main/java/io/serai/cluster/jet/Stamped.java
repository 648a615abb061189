package io.serai.cluster.jet;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.StreamSerializer;
import io.serai.cluster.exchange.Parcel;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/**
 * A parcel on an edge, with a partition that its member owns in this job. Keys cannot go by
 * Hazelcast's partitions, which move while the state stays.
 */
record Stamped(int partition, Parcel parcel) {
  /** For the edges between members. */
  static final class Serializer implements StreamSerializer<Stamped> {
    private static final int TYPE_ID = 1;
    private static final List<Parcel.Kind> KINDS = List.of(Parcel.Kind.values());

    @Override
    public int getTypeId() {
      return TYPE_ID;
    }

    @Override
    public void write(ObjectDataOutput out, Stamped item) throws IOException {
      Parcel parcel = item.parcel;
      out.writeInt(item.partition);
      out.writeByte(KINDS.indexOf(parcel.kind()));
      out.writeInt(parcel.member());
      out.writeInt(parcel.stage());
      out.writeLong(parcel.channel());
      out.writeByteArray(parcel.bytes());
    }

    @Override
    public Stamped read(ObjectDataInput in) throws IOException {
      return new Stamped(
          in.readInt(),
          new Parcel(
              KINDS.get(in.readByte()),
              in.readInt(),
              in.readInt(),
              in.readLong(),
              Objects.requireNonNull(in.readByteArray())));
    }
  }
}
