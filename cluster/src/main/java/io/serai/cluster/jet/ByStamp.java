package io.serai.cluster.jet;

import com.hazelcast.function.FunctionEx;
import com.hazelcast.jet.core.Partitioner;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.IdentifiedDataSerializable;

/** The key and the partitioner of every edge. Lambdas would travel by Java serialization. */
final class ByStamp
    implements FunctionEx<Stamped, Integer>, Partitioner<Integer>, IdentifiedDataSerializable {
  static final int CLASS_ID = 2;

  private static final long serialVersionUID = 1L;

  @Override
  public Integer applyEx(Stamped item) {
    return item.partition();
  }

  @Override
  public int getPartition(Integer stamp, int partitionCount) {
    return stamp;
  }

  @Override
  public int getFactoryId() {
    return JetSpread.FACTORY_ID;
  }

  @Override
  public int getClassId() {
    return CLASS_ID;
  }

  @Override
  public void writeData(ObjectDataOutput out) {}

  @Override
  public void readData(ObjectDataInput in) {}
}
