/** The distribution's log output. Depends on reload4j alone. */
package dev.firesteel.launcher.logging;
