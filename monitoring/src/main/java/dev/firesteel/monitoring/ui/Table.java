package dev.firesteel.monitoring.ui;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns items into a table, one page of rows at a time. The reader picks the page, and a column of
 * quantities to sort by, through parameters that are named after the table.
 */
public final class Table<T> {
  public static final int PAGE_ROWS = 100;

  record Column<T>(
      String title, boolean numeric, Function<T, Cell> cell, @Nullable ToLongFunction<T> order) {}

  record Heading(String text, boolean numeric, boolean sorted, String sortAddress) {}

  record Entry(int column, Cell cell, boolean numeric) {}

  /** A refresh finds a row by its key, so a button never moves to another item's row. */
  record Row(String key, List<Entry> entries) {}

  record Filter(Link link, boolean current) {}

  record View(
      String id,
      String title,
      String count,
      List<Filter> filters,
      List<Heading> headings,
      List<Row> rows,
      @Nullable Pager pager)
      implements Block {
    boolean empty() {
      return rows.isEmpty();
    }

    @Override
    public String template() {
      return "table";
    }
  }

  private final String title;
  private final List<T> items;
  private final List<Column<T>> columns = new ArrayList<>();
  private final List<Filter> filters = new ArrayList<>();

  /** The first column must tell the items apart. */
  public Table(String title, Collection<T> items) {
    this.title = title;
    this.items = new ArrayList<>(items);
  }

  public Table<T> cell(String title, Function<T, Cell> cell) {
    return add(new Column<>(title, false, cell, null));
  }

  public Table<T> text(String title, Function<T, Object> text) {
    return cell(title, item -> Cell.text(text.apply(item)));
  }

  public Table<T> figure(String title, Function<T, String> text) {
    return add(new Column<>(title, true, item -> Cell.text(text.apply(item)), null));
  }

  public Table<T> quantity(String title, ToLongFunction<T> value, LongFunction<String> format) {
    return add(
        new Column<>(title, true, item -> Cell.text(format.apply(value.applyAsLong(item))), value));
  }

  /** A quantity that is often nothing: zeros stay blank. */
  public Table<T> sparse(String title, ToLongFunction<T> value, LongFunction<String> format) {
    return quantity(title, value, amount -> amount == 0 ? "" : format.apply(amount));
  }

  /** Offers a way to the same table with other items. */
  public Table<T> filter(String text, Query query, boolean current) {
    filters.add(
        new Filter(new Link(text, address(query.without(Formats.slug(title) + ".page"))), current));
    return this;
  }

  /** Every row, in the order given. */
  public Block whole() {
    return view(items, "", column -> new Heading(column.title, column.numeric, false, ""), null);
  }

  public Block paged(Query query) {
    String sortName = Formats.slug(title) + ".sort";
    String pageName = Formats.slug(title) + ".page";
    String sortedBy = query.text(sortName).orElse("");
    for (Column<T> column : columns) {
      if (column.order != null && column.title.equals(sortedBy)) {
        items.sort(Comparator.comparingLong(column.order).reversed());
      }
    }
    int pages = Math.max(1, (items.size() + PAGE_ROWS - 1) / PAGE_ROWS);
    int page = (int) Math.max(1, Math.min(pages, query.number(pageName, 1)));
    Function<Column<T>, Heading> heading =
        column -> {
          boolean sorted = column.order != null && column.title.equals(sortedBy);
          Query toggled = sorted ? query.without(sortName) : query.with(sortName, column.title);
          return new Heading(
              column.title,
              column.numeric,
              sorted,
              column.order == null ? "" : address(toggled.without(pageName)));
        };
    List<Link> steps = new ArrayList<>();
    if (page > 1) {
      steps.add(new Link("Previous", address(query.with(pageName, page - 1))));
    }
    if (page < pages) {
      steps.add(new Link("Next", address(query.with(pageName, page + 1))));
    }
    return view(
        items.subList((page - 1) * PAGE_ROWS, Math.min(items.size(), page * PAGE_ROWS)),
        items.isEmpty() ? "" : Formats.count(items.size()),
        heading,
        pages == 1 ? null : new Pager("Page " + page + " of " + pages, steps));
  }

  private String address(Query query) {
    return query.address() + "#" + Formats.slug(title);
  }

  /** Leaves out the columns that are blank in every row shown. */
  private View view(
      List<T> shown, String count, Function<Column<T>, Heading> heading, @Nullable Pager pager) {
    List<Column<T>> filled = new ArrayList<>(columns);
    filled.removeIf(
        column ->
            shown.stream().map(column.cell).allMatch(Cell.EMPTY::equals) && !hasAnyAmount(column));
    List<Row> rows = new ArrayList<>();
    for (T item : shown) {
      rows.add(
          new Row(
              columns.get(0).cell.apply(item).key(),
              filled.stream()
                  .map(
                      column ->
                          new Entry(
                              columns.indexOf(column), column.cell.apply(item), column.numeric))
                  .toList()));
    }
    return new View(
        Formats.slug(title),
        title,
        count,
        filters,
        filled.stream().map(heading).toList(),
        rows,
        pager);
  }

  /** Such a column stays, so that sorting by it can bring up the rows of other pages. */
  private boolean hasAnyAmount(Column<T> column) {
    return column.order != null
        && items.stream().mapToLong(column.order).anyMatch(amount -> amount != 0);
  }

  private Table<T> add(Column<T> column) {
    columns.add(column);
    return this;
  }
}
