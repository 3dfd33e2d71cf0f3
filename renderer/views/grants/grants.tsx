import { KeyRound, Search } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { KINDS } from '../../../shared/knowledge/kinds.ts';
import { FDA, serviceLabel } from '../../../shared/knowledge/services.ts';
import { isBlind, readSources, sourceKeyOf } from '../../../shared/sources.ts';
import { PopUp, SearchField } from '../../components/controls.tsx';
import { RowContent } from '../../components/group.tsx';
import { List } from '../../components/list.tsx';
import { Badge, Tile } from '../../components/marks.tsx';
import { Empty } from '../../components/messages.tsx';
import { Column, Page, Split } from '../../components/page.tsx';
import { KIND_LOOKS, type Status } from '../../looks.ts';
import { useAcceptances } from '../../store/derived.ts';
import { useAppState } from '../../store/window.ts';
import { BlindNotice } from '../blind-notice.tsx';
import { Holder } from './holder.tsx';
import { findListing, isRisky, listingsOf, productSwitch, sectionOf, type Listing } from './listing.ts';
import { Sightings } from './sightings.tsx';
import { Unlisted } from './unlisted.tsx';

const keyOf = ({ key }: Listing): string => key;

function describeListing({ kind, grants, inForce }: Listing): string {
  const entries = grants.length > 1 && `${inForce.length} of ${grants.length} on`;
  return [KINDS[kind].label, entries, grants.some(({ origin }) => origin === 'mdm') && 'MDM']
    .filter(Boolean)
    .join(' · ');
}

function Nothing({ search, service }: { search: string; service: string }): ReactNode {
  const { sources } = useAppState();
  if (search !== '')
    return <Empty icon={Search} title="No results" detail={`Nothing under ${serviceLabel(service)} matches.`} />;
  if (!isBlind(sources))
    return (
      <Empty
        icon={KeyRound}
        title={`Nothing is listed for ${serviceLabel(service)}`}
        detail="You get an alert when a program is given Full Disk Access."
      />
    );
  return (
    <Column label="What the log shows">
      <Sightings />
    </Column>
  );
}

export function Grants({ client }: { client?: string }): ReactNode {
  const { grants, sources } = useAppState();
  const acceptances = useAcceptances();
  const listings = useMemo(() => listingsOf(grants), [grants]);
  const [asked] = useState(() => findListing(listings, client));
  const [chosenService, setService] = useState(asked?.service ?? FDA);
  const [chosenKey, setKey] = useState(asked?.key);
  const [search, setSearch] = useState('');

  const service = listings.has(chosenService) ? chosenService : FDA;
  const shown = useMemo(() => {
    const words = search.toLowerCase().split(/\s+/);
    return (listings.get(service) ?? []).filter(({ searchText }) => words.every((word) => searchText.includes(word)));
  }, [listings, service, search]);
  // Showing the first row in place of a client that has gone would answer a question about another program.
  const isGone = client !== undefined && chosenKey === undefined && search === '' && service === FDA;
  const selected = isGone ? undefined : (shown.find(({ key }) => key === chosenKey) ?? shown[0]);

  const read = readSources(sources);
  const statusOf = (listing: Listing): Status => {
    const status = productSwitch(listing);
    if (listing.grants.some((grant) => !read.has(sourceKeyOf(grant))))
      return { label: `Was ${status.label.toLowerCase()}`, tone: listing.inForce.length > 0 ? 'warn' : 'quiet' };
    if (
      service === FDA &&
      listing.inForce.length > 0 &&
      listing.inForce.every((grant) => acceptances.has(grant.client))
    )
      return { label: 'Accepted', tone: 'good' };
    return isRisky(listing) ? { ...status, tone: 'bad' } : status;
  };

  const tools = (
    <>
      <PopUp
        label="Permission"
        options={[...listings.keys()].map((each) => [each, serviceLabel(each)])}
        value={service}
        onChange={setService}
      />
      <SearchField label="Search grants" value={search} onChange={setSearch} />
    </>
  );
  return (
    <Page title="Grants" tools={tools}>
      <BlindNotice
        detail={
          grants.length > 0
            ? 'These are the last known entries. They may have changed since.'
            : 'All that is known comes from the log.'
        }
      />
      {shown.length === 0 && !isGone ? (
        <Nothing search={search} service={service} />
      ) : (
        <Split>
          {shown.length > 0 && (
            <List
              label={serviceLabel(service)}
              items={shown}
              keyOf={keyOf}
              headingOf={sectionOf}
              selected={selected}
              onSelect={({ key }) => setKey(key)}
            >
              {(listing) => (
                <RowContent
                  icon={<Tile {...KIND_LOOKS[listing.kind]} />}
                  title={listing.product}
                  detail={describeListing(listing)}
                  isTerse
                >
                  <Badge {...statusOf(listing)} />
                </RowContent>
              )}
            </List>
          )}
          <Column key={selected?.key} label="Details">
            {selected ? <Holder listing={selected} status={statusOf(selected)} /> : <Unlisted client={client ?? ''} />}
            {isBlind(sources) && <Sightings />}
          </Column>
        </Split>
      )}
    </Page>
  );
}
