package io.serai.cluster.jet;

import com.hazelcast.cluster.Address;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Edge;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorSupplier;
import com.hazelcast.jet.core.Vertex;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.IdentifiedDataSerializable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** One vertex of a lane's job. The first and the last are the leader's ends of the lane. */
final class StageSupplier implements ProcessorSupplier, IdentifiedDataSerializable {
  static final int CLASS_ID = 1;

  private static final long serialVersionUID = 1L;

  private transient Job job = new Job(new UUID(0, 0), 0, List.of());
  private int vertex;

  /** What all vertices of a job have in common. */
  record Job(UUID lane, int stages, List<Address> members) {
    DAG graph() {
      DAG graph = new DAG();
      Vertex previous = vertex(graph, 0);
      for (int number = 1; number <= stages + 1; number++) {
        Vertex next = vertex(graph, number);
        ByStamp byStamp = new ByStamp();
        graph.edge(Edge.between(previous, next).distributed().partitioned(byStamp, byStamp));
        previous = next;
      }
      return graph;
    }

    private Vertex vertex(DAG graph, int number) {
      StageSupplier supplier = new StageSupplier();
      supplier.job = this;
      supplier.vertex = number;
      return graph.newVertex("stage " + number, supplier).localParallelism(1);
    }
  }

  @Override
  public List<Processor> get(int count) {
    return List.of(new StageProcessor(job, vertex));
  }

  /**
   * Otherwise a job that cannot start waits, in one of Jet's pools, for that pool to close this. As
   * many such jobs as there are cores would deadlock the member.
   */
  @Override
  public boolean closeIsCooperative() {
    return true;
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
  public void writeData(ObjectDataOutput out) throws IOException {
    out.writeInt(vertex);
    out.writeObject(job.lane);
    out.writeInt(job.stages);
    out.writeInt(job.members.size());
    for (Address member : job.members) {
      out.writeObject(member);
    }
  }

  @Override
  public void readData(ObjectDataInput in) throws IOException {
    vertex = in.readInt();
    UUID lane = in.readObject();
    int stages = in.readInt();
    List<Address> members = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      members.add(in.readObject());
    }
    job = new Job(lane, stages, members);
  }
}
