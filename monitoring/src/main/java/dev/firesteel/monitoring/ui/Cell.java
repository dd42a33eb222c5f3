package dev.firesteel.monitoring.ui;

import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One value on a page, in one of a few forms, perhaps with a note below it. */
public record Cell(
    String plain,
    List<Link> links,
    @Nullable Badge badge,
    @Nullable Meter meter,
    @Nullable Kill kill,
    String note) {
  public static final Cell EMPTY = text("");

  private static final char NO_BREAK = '\u00a0';

  record Badge(String text, String tone) {}

  /** {@code filled} and {@code reached} are percentages. */
  record Meter(String text, long filled, long reached) {}

  record Kill(String address, String id, String target) {}

  public static Cell text(Object value) {
    return new Cell(value.toString(), List.of(), null, null, null, "");
  }

  /** Plain text if there is no address to follow. */
  public static Cell link(Object text, String address) {
    Link link = new Link(text.toString(), address);
    return link.isSafe() ? links(List.of(link)) : text(text);
  }

  public static Cell links(List<Link> links) {
    return new Cell("", links.stream().filter(Link::isSafe).toList(), null, null, null, "");
  }

  /** A state by Spark's name for it, in the colour of what it means. */
  public static Cell state(Object state) {
    return new Cell("", List.of(), new Badge(wordFor(state), toneOf(state)), null, null, "");
  }

  public static String wordFor(Object state) {
    return StringUtils.capitalize(state.toString().toLowerCase(Locale.ROOT).replace('_', ' '));
  }

  /** The style sheet's name for the state's colour. */
  public static String toneOf(Object state) {
    return switch (state.toString()) {
      case "ALIVE", "SUCCEEDED", "SUCCESS", "COMPLETE", "FINISHED" -> "good";
      case "RUNNING", "ACTIVE", "LAUNCHING" -> "busy";
      case "WAITING",
          "SUBMITTED",
          "RELAUNCHING",
          "RECOVERING",
          "DECOMMISSIONED",
          "UNKNOWN",
          "INCOMPLETE" ->
          "slow";
      case "FAILED", "ERROR", "DEAD", "LOST", "DAMAGED" -> "bad";
      default -> "idle";
    };
  }

  public static Cell share(long part, long whole, LongFunction<String> format) {
    long percent = Formats.percent(part, whole);
    // A narrow tile breaks the line at the slash, and not before a unit.
    String text =
        format.apply(part).replace(' ', NO_BREAK)
            + " / "
            + format.apply(whole).replace(' ', NO_BREAK);
    return meter(new Meter(text, percent, percent));
  }

  public static Cell progress(long done, long running, long total) {
    return meter(
        new Meter(
            Formats.count(done) + " / " + Formats.count(total),
            Formats.percent(done, total),
            Formats.percent(done + running, total)));
  }

  /** A button that asks, naming its target, and then posts {@code id} to {@code address}. */
  public static Cell kill(String address, String what, Object id, String name) {
    String target = what + " " + id + " (" + Formats.headline(name) + ")";
    return new Cell("", List.of(), null, null, new Kill(address, id.toString(), target), "");
  }

  public Cell withNote(String note) {
    return new Cell(plain, links, badge, meter, kill, note);
  }

  boolean lengthy() {
    return Formats.isLengthy(plain);
  }

  boolean lengthyNote() {
    return Formats.isLengthy(note);
  }

  /** What tells a row from the others, if this is its first cell. */
  String key() {
    return plain + links.stream().map(Link::address).collect(Collectors.joining()) + note;
  }

  private static Cell meter(Meter meter) {
    return new Cell("", List.of(), null, meter, null, "");
  }
}
