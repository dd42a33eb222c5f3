package dev.firesteel.monitoring.ui;

import java.util.ArrayList;
import java.util.List;

/** Labelled values: a line of details, or a row of tiles. Empty ones are left out. */
public final class Facts implements Block {
  record Fact(String label, Cell value) {}

  final String style;
  final List<Fact> facts = new ArrayList<>();

  private Facts(String style) {
    this.style = style;
  }

  public static Facts line() {
    return new Facts("facts");
  }

  public static Facts tiles() {
    return new Facts("tiles");
  }

  public Facts add(String label, Cell value) {
    if (!value.equals(Cell.EMPTY)) {
      facts.add(new Fact(label, value));
    }
    return this;
  }

  public Facts add(String label, String value) {
    return add(label, Cell.text(value));
  }

  @Override
  public String template() {
    return "facts";
  }
}
