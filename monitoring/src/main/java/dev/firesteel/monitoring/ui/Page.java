package dev.firesteel.monitoring.ui;

import java.util.List;

/**
 * What one page shows.
 *
 * @param marks beside the title: a state, a kill button
 */
public record Page(String title, List<Cell> marks, List<Block> blocks) {
  public static Page of(String title, Block... blocks) {
    return new Page(title, List.of(), List.of(blocks));
  }
}
