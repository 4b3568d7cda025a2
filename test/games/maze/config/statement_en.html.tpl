<!-- LEAGUES level1 level2 level3 level4 -->
<h2>Goal</h2>
<p style="color: #222" onclick="alert(1)">Print <action>STEP</action> and a number.</p>
<script>document.title = 'ran';</script>
<!-- BEGIN level1 level2 -->
<p>The maze is small.</p>
<!-- BEGIN level2 level4 -->
<p>Walls move.</p>
<!-- END -->
<!-- END -->
<img src="map.svg" alt="A map"> <img src="//pictures.invalid/wall.png" alt="A wall">
