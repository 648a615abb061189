package io.serai.core.source;

import java.io.IOException;
import java.util.List;

/** Reads a small workbook or CSV file cell by cell, as text. Found by the service loader. */
public interface SheetReader {
  /**
   * A row that is not blank.
   *
   * @param sheet its sheet's name; empty in a CSV file
   * @param number its place there, from 1
   */
  record Line(String sheet, long number, List<String> cells) {
    /** Where a person finds it. */
    public String place() {
      return (sheet.isEmpty() ? "" : "sheet \"" + sheet + "\", ") + "row " + number;
    }
  }

  /** The rows of all sheets that are not hidden. Refuses a file with more cells than the limit. */
  List<Line> read(byte[] file, int maxCells) throws IOException;
}
