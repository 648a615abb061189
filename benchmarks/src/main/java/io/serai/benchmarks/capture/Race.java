package io.serai.benchmarks.capture;

import io.serai.benchmarks.run.MarkdownTable;
import java.io.Serializable;

/** The seconds that Serai and a program of PostgreSQL's took over the same rows. */
record Race(String name, int rows, double serai, double peer) implements Serializable {
  /** Returns the row's name. */
  String addTo(MarkdownTable table, String peerName) {
    String row = "%s: %,d rows".formatted(name, rows);
    table.put(row, "Serai", serai, 2);
    table.put(row, peerName, peer, 2);
    table.putRatio(row, "Serai's time / " + peerName + "'s", serai / peer);
    return row;
  }
}
