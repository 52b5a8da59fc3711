// SPDX-License-Identifier: MIT
// What becomes of the result of create and create2.
pragma solidity ^0.8.24;

interface IChild {
    function setUp(address owner) external;
}

interface IHull {
    function rig(address captain) external;
}

interface ISprout { function start(address owner) external; }

contract Moulds {
    function cast(bytes memory code, address user) external payable returns (address a) {
        bytes32 salt = keccak256(abi.encode(msg.sender, user));
        assembly {
            a := create2(callvalue(), add(code, 32), mload(code), salt) // want deployment-address
        }
        _present(user);
    }

    function pour(bytes memory code, address user) external payable returns (address a) {
        bytes32 salt = keccak256(abi.encode(msg.sender, user));
        assembly {
            a := create2(callvalue(), add(code, 32), mload(code), salt)
        }
        _present(a);
    }

    function _present(address a) private pure {
        require(a != address(0));
    }
}

contract Launcher {
    address[] public children;
    mapping(address => address) public childOf;
    event Launched(address child);
    error Failed();

    function launch(bytes memory code) external payable returns (address child) {
        assembly {
            child := create(callvalue(), add(code, 32), mload(code)) // want deployment-address
        }
        children.push(child);
    }

    function start(bytes memory code) external payable returns (address child) {
        assembly {
            child := create(callvalue(), add(code, 32), mload(code))
        }
        require(child != address(0), "failed");
        children.push(child);
    }

    function spawn(bytes memory code) external returns (address child) {
        assembly {
            child := create(0, add(code, 32), mload(code))
            if iszero(child) {
                revert(0, 0)
            }
        }
        childOf[msg.sender] = child;
    }

    function build(bytes memory code) external returns (address child) {
        assembly {
            child := create(0, add(code, 32), mload(code))
            if iszero(extcodesize(child)) {
                revert(0, 0)
            }
        }
        emit Launched(child);
    }

    function make(bytes memory code) external returns (address child) {
        require(code.length != 0, "empty");
        assembly {
            child := create(0, add(code, 32), mload(code)) // want deployment-address
        }
        emit Launched(child);
    }

    function open(bytes memory code) external {
        address child;
        assembly {
            child := create(0, add(code, 32), mload(code)) // want deployment-address note
        }
        IChild(child).setUp(msg.sender);
        childOf[msg.sender] = child;
    }

    function begin(bytes memory code, bytes calldata setup) external payable {
        address child;
        assembly {
            child := create(0, add(code, 32), mload(code)) // want deployment-address
        }
        (bool ok, ) = child.call{value: msg.value}(setup);
        require(ok);
        childOf[msg.sender] = child;
    }

    function place(bytes memory code, bytes32 tag) external returns (address child) {
        child = _create2(code, tag); // want deployment-address
        childOf[msg.sender] = child;
    }

    function put(bytes memory code, bytes32 tag) external returns (address child) {
        child = _create2(code, tag);
        if (child == address(0)) revert Failed();
        childOf[msg.sender] = child;
    }

    function plant(bytes memory code, bytes32 tag) external {
        address child = _create2(code, tag);
        _verify(child);
        children.push(child);
    }

    function seed(bytes memory code, bytes32 tag, address heir) external {
        address child = _create2(code, tag); // want deployment-address
        _verify(heir);
        childOf[heir] = child;
    }

    function attempt(bytes memory code, bytes32 tag) external returns (bool) {
        address child = _create2(code, tag);
        if (child == address(0)) return false;
        children.push(child);
        return true;
    }

    function expect(bytes memory code, bytes32 tag) external {
        bytes32 salt = keccak256(abi.encode(msg.sender, tag));
        address wanted = address(uint160(uint256(keccak256(abi.encodePacked(hex"ff", address(this), salt, keccak256(code))))));
        require(_create2(code, tag) == wanted);
        children.push(wanted);
    }

    function replace(bytes memory code, bytes32 tag) external {
        require(childOf[msg.sender] != address(0));
        childOf[msg.sender] = _create2(code, tag); // want deployment-address
    }

    function many(bytes memory code, uint256 n) external {
        for (uint256 i; i < n; i++) {
            children.push(_create2(code, bytes32(i))); // want deployment-address
        }
    }

    function several(bytes memory code, uint256 n) external {
        for (uint256 i; i < n; i++) {
            address child = _create2(code, bytes32(i));
            require(child.code.length > 0);
            children.push(child);
        }
    }

    function adopt(bytes memory code, bytes32 tag) external returns (IChild child) {
        child = IChild(_create2(code, tag)); // want deployment-address note
        child.setUp(msg.sender);
    }

    function pair(bytes memory a, bytes memory b) external returns (address x, address y) {
        assembly {
            x := create(0, add(a, 32), mload(a))
            y := create(0, add(b, 32), mload(b)) // want deployment-address
        }
        require(x != address(0));
        children.push(x);
        children.push(y);
    }

    function _verify(address a) private pure {
        if (a == address(0)) revert Failed();
    }

    function _create2(bytes memory code, bytes32 tag) private returns (address child) {
        bytes32 salt = keccak256(abi.encode(msg.sender, tag));
        assembly {
            child := create2(0, add(code, 32), mload(code), salt)
        }
    }
}

abstract contract Owned {
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "owner");
        _;
    }
}

contract Shipyards is Owned {
    bytes private plan;
    uint256 public fee;
    bool public paused;
    mapping(address => address) public captainOf;
    event Launched(address indexed hull, address indexed captain);

    constructor(bytes memory code) {
        plan = code;
    }

    modifier paid() {
        require(!paused && msg.value == fee, "terms");
        _;
    }

    function tune(uint256 f, bool stop) external onlyOwner {
        fee = f;
        paused = stop;
    }

    function launch(bytes32 salt) external payable paid {
        bytes memory c = plan;
        address h;
        assembly {
            h := create2(0, add(c, 32), mload(c), salt) // want deployment-address
        }
        require(h != address(0), "create");
        IHull(h).rig(msg.sender);
        _note(h);
    }

    function christen(bytes32 tag) external payable paid {
        bytes memory c = plan;
        bytes32 salt = keccak256(abi.encode(msg.sender, tag));
        address h;
        assembly {
            h := create2(0, add(c, 32), mload(c), salt)
        }
        require(h != address(0), "create");
        IHull(h).rig(msg.sender);
        _note(h);
    }

    function float() external payable paid {
        bytes memory c = plan;
        address h;
        assembly {
            h := create(0, add(c, 32), mload(c)) // want deployment-address note
        }
        _note(h);
        IHull(h).rig(msg.sender);
    }

    function moor() external payable paid {
        bytes memory c = plan;
        address h;
        assembly {
            h := create(0, add(c, 32), mload(c)) // want deployment-address
        }
        _note(h);
    }

    function _note(address h) private {
        captainOf[h] = msg.sender;
        emit Launched(h, msg.sender);
    }
}

contract Sprouts {
    address[] public all;
    bytes seed;
    constructor(bytes memory code) { seed = code; }

    function sow() external {
        bytes memory code = seed;
        address a;
        assembly { a := create(0, add(code, 32), mload(code)) } // want deployment-address note
        all.push(a);
        ISprout(a).start(msg.sender);
    }

    function plant() external {
        bytes memory code = seed;
        address a;
        assembly { a := create(0, add(code, 32), mload(code)) }
        require(a.code.length > 0);
        all.push(a);
        ISprout(a).start(msg.sender);
    }
}
