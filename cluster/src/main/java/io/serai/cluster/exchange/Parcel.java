package io.serai.cluster.exchange;

/**
 * What travels along a lane.
 *
 * @param channel whose rows it holds, if it holds any
 */
@SuppressWarnings("ArrayRecordComponent") // Parcels are neither compared nor changed.
public record Parcel(Kind kind, int member, int stage, long channel, byte[] bytes) {
  /** What the bytes are. */
  public enum Kind {
    /** A batch. */
    ROWS,
    /** None: the sender has sent all of this step, or has carried out an order. */
    BARRIER,
    /** An {@link Order}, which each member hands on from stage to stage. */
    ORDER,
    /** A {@link Report}. */
    REPORT
  }

  static Parcel of(Kind kind, int member, int stage, byte[] bytes) {
    return new Parcel(kind, member, stage, 0, bytes);
  }

  static Parcel barrier(int member, int stage) {
    return of(Kind.BARRIER, member, stage, new byte[0]);
  }
}
