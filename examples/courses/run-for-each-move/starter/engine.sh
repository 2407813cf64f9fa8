#!/bin/sh
exec java -XX:+UseSerialGC -XX:-UsePerfData -Xmx256m Engine "$@"
