package dev.firesteel.monitoring.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Setting;
import dev.firesteel.monitoring.http.HttpException;
import dev.firesteel.monitoring.http.HttpRequest;
import dev.firesteel.monitoring.http.HttpResponse;
import dev.firesteel.monitoring.http.Routes;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** The frame of one web UI: a name, tabs, and the style sheet and script that its pages share. */
public final class Site {
  public static final Setting<Boolean> KILL_ENABLED =
      Setting.bool("spark.ui.killEnabled", true)
          .describedAs("Whether jobs, applications and drivers can be killed from the web UI.");

  private final Templates templates;
  private final String name;
  private final String root;
  private final String instance;
  private final List<Link> tabs;

  public Site(String name, Link... tabs) {
    this(new Templates(), name, "", UUID.randomUUID().toString(), List.of(tabs));
  }

  private Site(Templates templates, String name, String root, String instance, List<Link> tabs) {
    this.templates = templates;
    this.name = name;
    this.root = root;
    this.instance = instance;
    this.tabs = tabs;
  }

  /** A link that leaves the browser signed in, and then leads to {@code path}. */
  public static String signInLink(String siteUrl, String token, String path) {
    return siteUrl
        + Link.address("/login", "token", token)
        + (path.equals("/") ? "" : "&next=" + path);
  }

  /** A site on the same server, whose paths all start with {@code root}. */
  public Site below(String root, String name, boolean changes, List<Link> tabs) {
    return new Site(templates, name, root, changes ? instance : "", tabs);
  }

  /** Routes that hold only the assets and signing in so far. */
  public Routes routes() {
    Site nameless = below("", "", false, List.of());
    return new Routes()
        .errorPage(
            error ->
                (error.status() == 401 || error.status() == 403 ? nameless : this).error(error))
        .open("/static/web-ui.css", asset("web-ui.css", "text/css"))
        .open("/static/web-ui.js", asset("web-ui.js", "text/javascript"))
        .open("/static/icon.svg", asset("icon.svg", "image/svg+xml"))
        .open("/favicon.ico", asset("icon.svg", "image/svg+xml"))
        // The script on the first gives the token to the browser, as the password for the second.
        .open("/login", nameless.page(query -> Page.of("Signing in")))
        .confidential("/session", request -> HttpResponse.text("Signed in.\n"));
  }

  public Routes.Handler page(Function<Query, Page> content) {
    return request -> respond(request, content);
  }

  public HttpResponse respond(HttpRequest request, Function<Query, Page> content) {
    try {
      String path = StringUtils.substring(request.path(), root.length() + 1);
      return render(
          StringUtils.substringBefore(path, '/'), instance, content.apply(Query.of(request)));
    } catch (HttpException error) {
      if (!request.isFromBrowser()) {
        throw error;
      }
      return error(error);
    }
  }

  public static Routes.Handler metrics(Supplier<Metrics> content) {
    return request ->
        HttpResponse.of(
            "text/plain;version=0.0.4;charset=utf-8", content.get().text().getBytes(UTF_8));
  }

  private HttpResponse error(HttpException error) {
    String title =
        switch (error.status()) {
          case 401 -> "Sign in first";
          case 404 -> "Not found";
          case 503 -> "Not available yet";
          default -> "That did not work";
        };
    Link start = tabs.isEmpty() ? new Link("the start", "/") : tabs.get(0);
    Notice notice =
        new Notice(
            "",
            String.valueOf(error.getMessage()),
            Cell.link("Back to " + start.text(), start.address()));
    // What is not available yet may be at the next refresh.
    return render("-", error.status() == 503 ? instance : "", Page.of(title, notice))
        .withStatus(error.status());
  }

  private HttpResponse render(String section, String refreshedAs, Page page) {
    List<Templates.Tab> marked =
        tabs.stream()
            .map(
                tab ->
                    new Templates.Tab(tab, StringUtils.strip(tab.address(), "/").equals(section)))
            .toList();
    return HttpResponse.html(
        templates.render(new Templates.Frame(name, root, refreshedAs, marked, page)));
  }

  private static Routes.Handler asset(String name, String type) {
    return request ->
        HttpResponse.of(type + ";charset=utf-8", Templates.resource(name).getBytes(UTF_8));
  }
}
