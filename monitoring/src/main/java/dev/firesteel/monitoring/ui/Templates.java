package dev.firesteel.monitoring.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.firesteel.monitoring.status.Redaction;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Turns a page into HTML. Every value is escaped: no template has a raw insertion. */
final class Templates {
  record Tab(Link link, boolean current) {}

  /**
   * What surrounds a page's blocks.
   *
   * @param instance tells this site from a later one at its address; "" if the page never changes
   */
  record Frame(String name, String root, String instance, List<Tab> tabs, Page page) {}

  private final Map<String, Template> compiled = new ConcurrentHashMap<>();
  private final Mustache.Compiler compiler =
      Mustache.compiler()
          .emptyStringIsFalse(true)
          .strictSections(true)
          .withEscaper(text -> Escapers.HTML.escape(Redaction.withoutPasswordsInUrls(text)))
          .withLoader(name -> new StringReader(source(name)));

  String render(Frame frame) {
    StringWriter html = new StringWriter();
    template("top").execute(frame, html);
    for (Block block : frame.page().blocks()) {
      template(block.template()).execute(block, frame, html);
    }
    template("bottom").execute(frame, html);
    return html.toString();
  }

  static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Templates.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Template template(String name) {
    return compiled.computeIfAbsent(name, absent -> compiler.compile(source(name)));
  }

  private static String source(String name) {
    return resource(name + ".mustache");
  }
}
