// SPDX-License-Identifier: MIT
// Salted deployments, and the set-up that follows them.
pragma solidity ^0.8.24;

interface IVault {
    function init(address owner, uint256 fee) external;
}

contract Booth {
    address public owner;
    constructor(address o) {
        owner = o;
    }
    function pass(address o) external { require(msg.sender == owner); owner = o; }
    function empty() external { require(msg.sender == owner); payable(owner).transfer(address(this).balance); }
}

contract Booths {
    function erect(uint256 lot) external returns (Booth b) {
        b = new Booth{salt: bytes32(lot)}(address(this)); // want deployment-address
        b.pass(msg.sender);
    }
}

contract Stalls {
    function erect(uint256 lot) external returns (Booth b) {
        b = new Booth{salt: bytes32(lot)}(msg.sender);
    }
}

library Copy {
    function code(address logic) internal pure returns (bytes memory) {
        return abi.encodePacked(hex"3d602d80600a3d3981f3363d3d373d3d3d363d73", logic, hex"5af43d82803e903d91602b57fd5bf3");
    }

    function quick(address logic) internal returns (address a) {
        bytes memory c = code(logic);
        assembly {
            a := create(0, add(c, 32), mload(c))
        }
    }

    function at(address logic, bytes32 salt) internal returns (address a) {
        bytes memory c = code(logic);
        assembly {
            a := create2(0, add(c, 32), mload(c), salt)
        }
        require(a != address(0), "copy");
    }
}

abstract contract Templated {
    address public immutable logic;
    mapping(address => address) public ownerOf;

    constructor(address l) {
        logic = l;
    }
}

contract VaultMaker is Templated {
    constructor(address l) Templated(l) {}

    function create(bytes32 salt, uint256 fee) external returns (address v) {
        v = Copy.at(logic, salt); // want deployment-address
        IVault(v).init(msg.sender, fee);
    }

    function quick(uint256 fee) external returns (address v) {
        v = Copy.quick(logic); // want deployment-address note
        IVault(v).init(msg.sender, fee);
    }

    function bare() external returns (address v) {
        v = Copy.quick(logic); // want deployment-address
        ownerOf[v] = msg.sender;
    }

    function simple(uint256 fee) external returns (address v) {
        v = Copy.quick(logic);
        assert(v != address(0));
        IVault(v).init(msg.sender, fee);
    }
}

contract WalletMaker is Templated {
    constructor(address l) Templated(l) {}

    function create(bytes calldata setup, uint256 nonce) external returns (address w) {
        w = Copy.at(logic, keccak256(abi.encode(keccak256(setup), nonce)));
        (bool ok, ) = w.call(setup);
        require(ok);
    }
}

contract AccountMaker is Templated {
    constructor(address l) Templated(l) {}

    function create(bytes calldata setup, uint256 nonce) external returns (address w) {
        w = Copy.at(logic, keccak256(abi.encode(nonce))); // want deployment-address
        (bool ok, ) = w.call(setup);
        require(ok);
    }
}

contract DepositMaker is Templated {
    constructor(address l) Templated(l) {}

    function create(bytes32 ref) external returns (address d) {
        d = Copy.at(logic, ref); // want deployment-address
        ownerOf[d] = msg.sender;
    }

    function sweep(address d) external {
        require(ownerOf[d] == msg.sender);
        (bool ok, ) = d.call(abi.encodeWithSignature("sweep(address)", msg.sender));
        require(ok);
    }
}

contract CollectorMaker is Templated {
    address public immutable treasury = msg.sender;

    constructor(address l) Templated(l) {}

    function create(bytes32 ref) external returns (address d) {
        d = Copy.at(logic, ref);
        IVault(d).init(treasury, 0);
    }
}

contract Depot {
    address public keeper;
    function appoint(address k) external { require(keeper == address(0)); keeper = k; }
    function collect() external { require(msg.sender == keeper); payable(keeper).transfer(address(this).balance); }
}

contract Depots {
    function build(string calldata name, address keeper) external returns (Depot d) {
        require(keeper != address(0));
        d = new Depot{salt: keccak256(bytes(name))}(); // want deployment-address
        d.appoint(keeper);
    }
}

contract Yards {
    address immutable planner = msg.sender;

    function build(string calldata name, address keeper) external returns (Depot d) {
        require(msg.sender == planner);
        d = new Depot{salt: keccak256(bytes(name))}();
        d.appoint(keeper);
    }
}

contract Escrow {
    address public immutable factory = msg.sender;
    address public payee;

    function init(address to) external {
        require(msg.sender == factory && payee == address(0), "init");
        payee = to;
    }

    function release() external {
        payable(payee).transfer(address(this).balance);
    }

    receive() external payable {}
}

contract Locker {
    address public immutable holder;

    constructor(address who) {
        holder = who;
    }

    function release() external {
        payable(holder).transfer(address(this).balance);
    }
}

contract EscrowFactory {
    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    mapping(bytes32 => address) public escrows;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Opened(address escrow, address payee);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    function changeOwner(address next) public onlyOwner {
        require(next != address(0));
        emit OwnerChanged(owner, next);
        owner = next;
    }

    function setPaused(bool state) external onlyOwner {
        paused = state;
        emit PauseChanged(state);
    }

    function setFee(address to, uint256 bps) external onlyOwner {
        require(to != address(0) && bps <= 500, "bad fee");
        treasury = to;
        feeBps = bps;
        emit FeeChanged(to, bps);
    }

    function open(bytes32 deal, address payee) external whenNotPaused {
        Escrow e = new Escrow{salt: deal}(); // want deployment-address
        e.init(payee);
        emit Opened(address(e), payee);
    }

    function openInvoice(uint256 invoice) external returns (address) {
        bytes32 salt = keccak256(abi.encode(block.chainid, invoice));
        Escrow e = new Escrow{salt: salt}(); // want deployment-address
        e.init(msg.sender);
        escrows[salt] = address(e);
        return address(e);
    }

    function openMany(bytes32[] calldata deals, address payee) external {
        for (uint256 i; i < deals.length; ++i) {
            Escrow e = new Escrow{salt: deals[i]}(); // want deployment-address
            e.init(payee);
            escrows[deals[i]] = address(e);
        }
    }

    function lock(bytes32 salt, address holder) external returns (address) {
        return address(new Locker{salt: salt}(holder));
    }

    function predict(bytes32 salt) external view returns (address) {
        return address(uint160(uint256(keccak256(abi.encodePacked(bytes1(0xff), address(this), salt, keccak256(type(Escrow).creationCode))))));
    }
}

contract EscrowForge {
    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    mapping(bytes32 => address) public escrows;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Opened(address escrow, address payee);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    function changeOwner(address next) public onlyOwner {
        require(next != address(0));
        emit OwnerChanged(owner, next);
        owner = next;
    }

    function setPaused(bool state) external onlyOwner {
        paused = state;
        emit PauseChanged(state);
    }

    function setFee(address to, uint256 bps) external onlyOwner {
        require(to != address(0) && bps <= 500, "bad fee");
        treasury = to;
        feeBps = bps;
        emit FeeChanged(to, bps);
    }

    function open(bytes32 deal, address payee) external whenNotPaused {
        Escrow e = new Escrow{salt: keccak256(abi.encode(deal, payee))}();
        e.init(payee);
        emit Opened(address(e), payee);
    }

    function openInvoice(uint256 invoice) external returns (address) {
        bytes32 salt = keccak256(abi.encode(msg.sender, invoice));
        Escrow e = new Escrow{salt: salt}();
        e.init(msg.sender);
        escrows[salt] = address(e);
        return address(e);
    }

    function openMany(bytes32[] calldata deals, address payee) external onlyOwner {
        for (uint256 i; i < deals.length; ++i) {
            Escrow e = new Escrow{salt: deals[i]}();
            e.init(payee);
            escrows[deals[i]] = address(e);
        }
    }

    function lock(bytes32 salt, address holder) external returns (address) {
        return address(new Locker{salt: salt}(holder));
    }

    function predict(bytes32 salt) external view returns (address) {
        return address(uint160(uint256(keccak256(abi.encodePacked(bytes1(0xff), address(this), salt, keccak256(type(Escrow).creationCode))))));
    }
}

abstract contract Owned {
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "owner");
        _;
    }
}

contract Plot {
    address public holder;

    function start(address h) external {
        require(holder == address(0));
        holder = h;
    }

    function send(address payable to, uint256 n) external {
        require(msg.sender == holder);
        to.transfer(n);
    }
}

contract Homesteads is Owned {
    uint256 public fee;
    bool public paused;
    address[] public plots;
    event Built(address indexed plot, address indexed holder);

    modifier paid() {
        require(!paused && msg.value >= fee, "terms");
        _;
    }

    function tune(uint256 f, bool stop) external onlyOwner {
        fee = f;
        paused = stop;
    }

    function build(bytes32 salt, address h) external payable paid {
        Plot p = new Plot{salt: salt}(); // want deployment-address
        p.start(h);
        _log(p, h);
    }

    function raise(bytes32 salt, address h) external payable paid {
        Plot p = new Plot{salt: keccak256(abi.encode(salt, h))}();
        p.start(h);
        _log(p, h);
    }

    function erect(uint256 n, address h) external payable paid {
        Plot p = new Plot{salt: keccak256(abi.encode(n, block.chainid))}(); // want deployment-address
        p.start(h);
        _log(p, h);
    }

    function grant(bytes32 salt, address h) external onlyOwner {
        Plot p = new Plot{salt: salt}();
        p.start(h);
        _log(p, h);
    }

    function _log(Plot p, address h) private {
        plots.push(address(p));
        emit Built(address(p), h);
    }
}

contract Market {
    address public a;
    address public b;
    address public manager;
    uint256 public fee;
    address immutable factory = msg.sender;

    function initialize(address x, address y, address m, uint256 f) external {
        require(msg.sender == factory);
        (a, b, manager, fee) = (x, y, m, f);
    }
}

contract Spot {
    mapping(address => mapping(address => address)) public marketOf;

    function list(address x, address y) external returns (Market m) {
        (x, y) = x < y ? (x, y) : (y, x);
        m = new Market{salt: keccak256(abi.encodePacked(x, y))}();
        m.initialize(x, y, address(this), 30);
        marketOf[x][y] = address(m);
    }
}

contract Managed {
    mapping(address => mapping(address => address)) public marketOf;

    function list(address x, address y, uint256 fee) external returns (Market m) {
        m = new Market{salt: keccak256(abi.encodePacked(x, y))}(); // want deployment-address
        m.initialize(x, y, msg.sender, fee);
        marketOf[x][y] = address(m);
    }
}

contract Tiered {
    address[] public markets;

    function list(address x, address y, uint256 fee) external returns (address m) {
        bytes memory code = type(Market).creationCode;
        bytes32 salt = keccak256(abi.encode(x, y, fee));
        assembly {
            m := create2(0, add(code, 32), mload(code), salt) // want deployment-address note
        }
        Market(m).initialize(x, y, address(this), fee);
        markets.push(m);
    }
}

contract Curated {
    mapping(address => bool) public listers;

    constructor() {
        listers[msg.sender] = true;
    }

    modifier onlyLister() {
        require(listers[msg.sender]);
        _;
    }

    function list(bytes32 salt, address x, address y, address manager) external onlyLister returns (Market m) {
        m = new Market{salt: salt}();
        m.initialize(x, y, manager, 30);
    }
}

contract Handed {
    address public owner = msg.sender;

    function transferOwnership(address next) external {
        require(msg.sender == owner);
        owner = next;
    }
}

contract Handover {
    function create(bytes32 salt) external returns (Handed h) {
        h = new Handed{salt: salt}(); // want deployment-address
        h.transferOwnership(msg.sender);
    }
}

contract Bequest {
    function create(bytes32 salt, address heir) external returns (Handed h) {
        h = new Handed{salt: _bind(salt)}();
        h.transferOwnership(heir);
    }

    function _bind(bytes32 salt) private view returns (bytes32 out) {
        assembly {
            mstore(0, caller())
            mstore(32, salt)
            out := keccak256(0, 64)
        }
    }
}

contract Purse {
    address public owner;
    address public guardian;

    function initialize(address o, address g) external {
        require(owner == address(0));
        owner = o;
        guardian = g;
    }

    function sweep() external {
        require(msg.sender == owner || msg.sender == guardian);
        payable(msg.sender).transfer(address(this).balance);
    }
}

contract Safe {
    address public owner;

    constructor(address o) {
        owner = o;
    }
}

abstract contract Predicting {
    function predict(bytes32 salt) external view returns (address) {
        return address(uint160(uint256(keccak256(abi.encodePacked(hex"ff", address(this), salt, keccak256(type(Purse).creationCode))))));
    }

    function _deploy(bytes32 salt, address owner, address guardian) internal returns (Purse p) {
        p = new Purse{salt: salt}();
        p.initialize(owner, guardian);
    }
}

contract Harbour is Predicting {
    function create(uint256 index) external returns (Purse p) {
        p = new Purse{salt: bytes32(index)}(); // want deployment-address
        p.initialize(msg.sender, address(0));
    }
}

contract Marina is Predicting {
    function create(uint256 index) external returns (Purse p) {
        p = new Purse{salt: keccak256(abi.encode(msg.sender, index))}();
        p.initialize(msg.sender, address(0));
    }
}

contract Quay is Predicting {
    function create(address owner, address guardian) external returns (Purse) {
        return _deploy(keccak256(abi.encode(owner)), owner, guardian); // want deployment-address
    }
}

contract Jetty is Predicting {
    function create(address owner, address guardian, uint256 n) external returns (Purse) {
        return _deploy(keccak256(abi.encode(owner, guardian, n)), owner, guardian);
    }
}

contract Wharf is Predicting {
    function create(string calldata name, address owner) external returns (Purse) {
        return _deploy(keccak256(bytes(name)), owner, owner); // want deployment-address
    }
}

contract Pier is Predicting {
    function create(bytes32 salt, address owner) external returns (Purse) {
        require(address(bytes20(salt)) == msg.sender, "prefix");
        return _deploy(salt, owner, owner);
    }
}

contract Dock is Predicting {
    address public immutable operator = msg.sender;

    function create(bytes32 salt, address owner) external returns (Purse) {
        if (msg.sender != operator) revert();
        return _deploy(salt, owner, operator);
    }
}

contract Berth is Predicting {
    mapping(bytes32 => bool) public used;

    function create(bytes32 salt, address owner) external payable returns (Purse) {
        require(!used[salt] && msg.value >= 0.001 ether);
        used[salt] = true;
        return _deploy(salt, owner, address(0)); // want deployment-address
    }
}

contract Slipway is Predicting {
    address public immutable signer = msg.sender;

    function create(bytes32 salt, address owner, uint8 v, bytes32 r, bytes32 s) external returns (Purse) {
        require(ecrecover(keccak256(abi.encode(address(this), salt, owner)), v, r, s) == signer);
        return _deploy(salt, owner, address(0));
    }
}

contract Mooring is Predicting {
    struct Request {
        address owner;
        address guardian;
        bytes32 tag;
    }

    function create(Request calldata r) external returns (Purse) {
        return _deploy(keccak256(abi.encode(r.tag, block.chainid)), r.owner, r.guardian); // want deployment-address
    }
}

contract Anchorage is Predicting {
    struct Request {
        address owner;
        address guardian;
        bytes32 tag;
    }

    function create(Request calldata r) external returns (Purse) {
        return _deploy(keccak256(abi.encode(r)), r.owner, r.guardian);
    }
}

contract Basin is Predicting {
    function create(address owner) external returns (Purse) {
        return _deploy(bytes32(uint256(uint160(owner))), owner, address(0));
    }
}

contract Strongroom {
    function create(address owner, bytes32 salt) external returns (Safe) {
        return new Safe{salt: salt}(owner);
    }

    function mine(bytes32 salt) external returns (Safe) {
        return new Safe{salt: salt}(msg.sender);
    }

    function plain(address owner) external returns (Purse p) {
        p = new Purse();
        p.initialize(owner, address(0));
    }

    function raw(address owner, bytes32 salt) external returns (address a) {
        bytes memory code = abi.encodePacked(type(Safe).creationCode, abi.encode(owner));
        assembly {
            a := create2(0, add(code, 32), mload(code), salt)
        }
        require(a != address(0));
    }
}
