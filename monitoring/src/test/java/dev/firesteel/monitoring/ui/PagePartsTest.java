package dev.firesteel.monitoring.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PagePartsTest {
  @Test
  void aTableSortsAllItsItemsBeforeItPagesThem() {
    Table.View view =
        (Table.View)
            numbers()
                .paged(
                    new Query(Map.of("id", "a&b", "numbers.sort", "Value", "numbers.page", "2")));

    assertThat(view.rows()).hasSize(Table.PAGE_ROWS);
    assertThat(view.rows().get(0).entries().get(0).cell()).isEqualTo(Cell.text(149));
    assertThat(view.pager().steps())
        .extracting(Link::address)
        .containsExactly(
            "?id=a%26b&numbers.page=1&numbers.sort=Value#numbers",
            "?id=a%26b&numbers.page=3&numbers.sort=Value#numbers");
  }

  @Test
  void aPagePastTheEndIsTheLastAndBlankColumnsAreLeftOut() {
    Table.View view = (Table.View) numbers().paged(new Query(Map.of("numbers.page", "99")));

    assertThat(view.rows()).hasSize(50);
    assertThat(view.headings()).extracting(Table.Heading::text).containsExactly("Value", "Rare");
  }

  @Test
  void onlyWebAddressesBecomeLinks() {
    assertThat(Cell.link("jobs", "javascript:alert(1)")).isEqualTo(Cell.text("jobs"));
    assertThat(Cell.links(List.of(new Link("stdout", "data:text/html,x")))).isEqualTo(Cell.EMPTY);
    assertThat(Cell.link("jobs", "https://driver:4040").links()).hasSize(1);
  }

  @Test
  void metricsEscapeTheirLabelsAndKeepAFamilyTogether() {
    Metrics metrics =
        new Metrics()
            .sample("a-b", 1, "name", "x\"\n\\")
            .sample("c", 2, "name", "")
            .sample("a-b", 0.5, "name", "y");

    assertThat(metrics.text().lines())
        .containsExactly(
            "metrics_a_b{name=\"x\\\"\\n\\\\\"} 1",
            "metrics_a_b{name=\"y\"} 0.5",
            "metrics_c{name=\"\"} 2");
  }

  @Test
  void durationsReadWell() {
    assertThat(LongStream.of(0, 999, 1000, 59_999, 61_000, 90_000_000).mapToObj(Formats::duration))
        .containsExactly("0 ms", "999 ms", "1.0 s", "59.9 s", "1 min 1 s", "25 h 0 min");
  }

  private static Table<Integer> numbers() {
    return new Table<>("Numbers", IntStream.range(0, 250).boxed().toList())
        .quantity("Value", number -> number, Formats::count)
        .sparse("Rare", number -> number == 3 ? 1 : 0, Formats::count)
        .sparse("Never", number -> 0, Formats::count);
  }
}
