package dev.firesteel.monitoring.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Setting;
import dev.firesteel.monitoring.http.HttpResponse;
import dev.firesteel.monitoring.http.Routes;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** The pages of one process: a name, tabs, and the style sheet and script that they share. */
public final class Site {
  public static final Setting<Boolean> KILL_ENABLED =
      Setting.bool("spark.ui.killEnabled", true)
          .describedAs("Whether jobs, applications and drivers can be killed from the pages.");

  private final String name;
  private final List<Link> tabs;
  private final Templates templates = new Templates();

  public Site(String name, Link... tabs) {
    this.name = name;
    this.tabs = List.of(tabs);
  }

  /** Routes that hold only the assets so far. */
  public Routes routes() {
    return new Routes()
        .status("/static/pages.css", asset("pages.css", "text/css"))
        .status("/static/pages.js", asset("pages.js", "text/javascript"))
        .status("/static/icon.svg", asset("icon.svg", "image/svg+xml"))
        .status("/favicon.ico", asset("icon.svg", "image/svg+xml"));
  }

  public Routes.Handler page(Function<Query, Page> content) {
    return request -> {
      String section = StringUtils.substringBefore(request.path().substring(1), '/');
      List<Templates.Tab> marked =
          tabs.stream()
              .map(
                  tab ->
                      new Templates.Tab(tab, StringUtils.strip(tab.address(), "/").equals(section)))
              .toList();
      return HttpResponse.html(
          templates.render(new Templates.Frame(name, marked, content.apply(Query.of(request)))));
    };
  }

  public static Routes.Handler metrics(Supplier<Metrics> content) {
    return request ->
        HttpResponse.of(
            "text/plain;version=0.0.4;charset=utf-8", content.get().text().getBytes(UTF_8));
  }

  private static Routes.Handler asset(String name, String type) {
    return request ->
        HttpResponse.of(type + ";charset=utf-8", Templates.resource(name).getBytes(UTF_8));
  }
}
