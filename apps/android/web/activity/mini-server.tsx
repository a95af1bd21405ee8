import { escapeLine } from "@lyra/platform";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, type Output } from "../api.ts";
import { t, when } from "../text/translate.ts";
import { Badge, Button } from "../ui/controls.tsx";
import { Empty, List, Row } from "../ui/layout.tsx";
import { Loaded, useApi } from "../ui/loading.tsx";
import { SERVICE_MS, ServiceNotice } from "./service-notice.tsx";

export function MiniServer(): VNode {
  const server = useApi("server/status", {}, SERVICE_MS);
  const [login, setLogin] = useState<Output<"server/login">>();
  const stop = <Button icon="stop" label={t("Stop")} onClick={() => server.reload(call("server/stop", {}))} />;
  return (
    <>
      <ServiceNotice />
      <Loaded from={server}>
        {({ running, wanted, loopback, url, root, has_password, log }) =>
          running || wanted ? (
            <>
              <ul class="card">
                <Row
                  icon="globe"
                  title={<code>{url}</code>}
                  detail={t(loopback ? "Open to every app on this device" : "Open to every device on the network")}
                >
                  <Badge tone={running ? "good" : "bad"}>{t(running ? "Running" : "Not running")}</Badge>
                </Row>
                <Row icon="files" title={escapeLine(root)} />
                <Row icon="key" title={t(has_password ? "Needs a password" : "No password")} />
                {has_password && login && (
                  <Row
                    icon="key"
                    title={<code>{escapeLine(login.password)}</code>}
                    detail={t("For user {}", escapeLine(login.username))}
                  />
                )}
              </ul>
              {has_password && !login && (
                <Button
                  icon="key"
                  label={t("Show the password")}
                  onClick={() => call("server/login", {}).then(setLogin)}
                />
              )}
              {stop}
              {log.length > 0 && <h2>{t("Log")}</h2>}
              <List>
                {log.toReversed().map(({ time, message }, at) => (
                  <Row key={at} title={<code>{escapeLine(message)}</code>} detail={when(time)} />
                ))}
              </List>
            </>
          ) : (
            <Empty icon="globe" text={t("The mini server is off. Ask Lyra to serve a folder, and it appears here.")} />
          )
        }
      </Loaded>
    </>
  );
}
