<property-set xmlns="http://mcc.lip6.fr/">
<property><id>a</id><formula><place-bound><place>p</place><place>q</place></place-bound></formula></property>
<property><id>LTL-b</id><formula><all-paths><until><before><next><deadlock/></next></before>
  <reach><negation><is-fireable><transition>t</transition></is-fireable></negation></reach></until></all-paths></formula></property>
<property><id>c</id><formula><exists-path><finally><conjunction><true/><all-paths><globally><integer-le>
  <integer-constant>1</integer-constant><tokens-count><place>q</place></tokens-count>
</integer-le></globally></all-paths></conjunction></finally></exists-path></formula></property>
</property-set>
