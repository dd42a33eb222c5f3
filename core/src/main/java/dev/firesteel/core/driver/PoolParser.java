package dev.firesteel.core.driver;

import dev.firesteel.core.scheduler.PoolSpec;
import dev.firesteel.core.scheduler.SchedulingMode;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Reads an allocation file. A value that is missing has its default; a bad one too, with a warning,
 * as in Spark.
 */
final class PoolParser {
  private static final Logger LOG = LoggerFactory.getLogger(PoolParser.class);

  private PoolParser() {}

  static List<PoolSpec> parse(InputStream xml, String fileName) throws IOException {
    NodeList elements;
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      elements = builder.parse(xml).getElementsByTagName("pool");
    } catch (ParserConfigurationException | SAXException e) {
      throw new IOException("The pools file " + fileName + " is not well-formed XML: " + e, e);
    }
    List<PoolSpec> pools = new ArrayList<>();
    for (int i = 0; i < elements.getLength(); i++) {
      Element pool = (Element) elements.item(i);
      PoolSpec defaults = PoolSpec.withDefaults(pool.getAttribute("name"));
      pools.add(
          new PoolSpec(
              defaults.name(),
              valueOf(
                  pool,
                  "schedulingMode",
                  defaults.mode(),
                  text -> SchedulingMode.valueOf(text.toUpperCase(Locale.ROOT))),
              valueOf(pool, "weight", defaults.weight(), text -> atLeast(1, text)),
              valueOf(pool, "minShare", defaults.minShare(), text -> atLeast(0, text))));
    }
    return pools;
  }

  private static int atLeast(int minimum, String text) {
    int value = Integer.parseInt(text);
    if (value < minimum) {
      throw new IllegalArgumentException();
    }
    return value;
  }

  private static <T> T valueOf(
      Element pool, String tag, T fallback, java.util.function.Function<String, T> parser) {
    NodeList found = pool.getElementsByTagName(tag);
    if (found.getLength() == 0) {
      return fallback;
    }
    String text = found.item(0).getTextContent().strip();
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      LOG.warn(
          "Pool '{}' has the {} '{}', which is not valid. It gets {}.",
          pool.getAttribute("name"),
          tag,
          text,
          fallback);
      return fallback;
    }
  }
}
