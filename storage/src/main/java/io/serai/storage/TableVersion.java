package io.serai.storage;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.table.Statistics;
import java.util.Collection;
import java.util.List;

/**
 * A table's rows at one moment. It never changes, any thread may read it, and it stays valid while
 * the snapshot or commit that it came from is open. A table that nothing touched between two
 * snapshots has the same object in both.
 */
public interface TableVersion {
  Layout layout();

  /** The number of rows, copies included. */
  long rowCount();

  /**
   * About what its rows take: compressed where they are in files, and with those removed but not
   * yet compacted.
   */
  long bytes();

  /**
   * Sends every row, with a positive weight; a bag that has lost a column may send equal rows
   * apart. A seek for whole keys costs one lookup each; any other first builds what its index
   * lacks.
   */
  void scan(Selection selection, BatchSink sink);

  /** A scan that uses no index, and in which several threads can take part. */
  SharedScan share(Selection selection);

  /** Above the id of every row, and not above that of any later one. Ids outlast a restart. */
  long idLimit();

  /** Sends some columns of the rows from an id on. */
  void scanFrom(long firstId, List<Integer> columnIds, BatchSink sink);

  /** About how many rows the next removal or lookup of a key may have to index first. */
  long unindexedRows();

  /** Indexes those rows now. The writer waits only if it needs them too. */
  void buildKeyIndex(Runnable checkIn);

  /** Whether both are versions of one table, and not of two that had the same id. */
  boolean continues(TableVersion older);

  /**
   * Sends what turns an older version of this table into this one: first the removals, then the
   * additions. A row that came and went in between is left out. The cost follows the size of the
   * change, not of the table. The older version is read as if it had been reshaped already.
   */
  void changesSince(TableVersion older, Selection selection, BatchSink sink);

  /**
   * Counts the stored copies of each given row: those with its key or, in a bag, those equal to it.
   *
   * @param rows in the table's layout
   */
  long[] count(Batch rows);

  /** Sorts the rows that an index lacks, as its next read would. The writer never waits for it. */
  void buildIndex(List<IndexKey> keys, Runnable checkIn);

  /**
   * Brings the table's indexes up to this version, tidies them, and frees those that are neither
   * declared nor in use.
   *
   * @param checkIn is run now and then, and stops the work by throwing
   */
  void tendIndexes(Collection<List<IndexKey>> declared, Runnable checkIn);

  /** Estimates from a sample of bounded size. */
  Statistics statistics();

  /** Whether it continues an older version, and no column has taken this one's id in between. */
  boolean continuesColumn(TableVersion older, int columnId);

  /** The chunks that hold its rows. Frozen tables share theirs with the originals. */
  List<ChunkSpace> chunkSpace();

  /** About how much memory the index of its key takes, or that of a bag's rows. */
  long keyIndexBytes();

  /** About how much memory a sorted index takes; 0 while it has not been built. */
  long indexBytes(List<IndexKey> keys);

  /**
   * Where a chunk is.
   *
   * @param serial the number of its file, if it has one yet
   * @param memoryBytes 0 once it is read from that file
   */
  record ChunkSpace(long serial, long memoryBytes) {}
}
