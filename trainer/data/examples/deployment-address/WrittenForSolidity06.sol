// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.6 has them.
pragma solidity ^0.6.12;

interface IForwarder {
    function init(address destination) external;
}

contract ForwarderFactory {
    address public owner = msg.sender;
    bool public paused;
    address public template;
    mapping(address => address) public forwarderOf;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event Made(address forwarder);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    constructor(address logic) public {
        template = logic;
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

    function _code() private view returns (bytes memory) {
        return abi.encodePacked(hex"3d602d80600a3d3981f3363d3d373d3d3d363d73", template, hex"5af43d82803e903d91602b57fd5bf3");
    }

    function make() external whenNotPaused {
        bytes memory code = _code();
        bytes32 salt = bytes32(uint256(msg.sender));
        address at;
        assembly {
            at := create2(0, add(code, 32), mload(code), salt) // want deployment-address
        }
        forwarderOf[msg.sender] = at;
        emit Made(at);
    }

    function makeFunded() external payable returns (address at) {
        bytes memory code = _code();
        assembly {
            at := create(callvalue(), add(code, 32), mload(code)) // want deployment-address
        }
    }

    function makeLoose(address destination) external returns (address at) {
        bytes memory code = _code();
        assembly {
            at := create(0, add(code, 32), mload(code)) // want deployment-address
        }
        (bool ok, ) = at.call(abi.encodeWithSignature("init(address)", destination));
        require(ok, "init");
        forwarderOf[msg.sender] = at;
    }

    function makeReady(address destination) external returns (address at) {
        bytes memory code = _code();
        assembly {
            at := create(0, add(code, 32), mload(code)) // want deployment-address note
        }
        IForwarder(at).init(destination);
        forwarderOf[msg.sender] = at;
    }

    function makeAt(address destination, bytes32 salt) external returns (address at) {
        bytes memory code = _code();
        assembly {
            at := create2(0, add(code, 32), mload(code), salt) // want deployment-address
        }
        require(at != address(0), "taken");
        IForwarder(at).init(destination);
        emit Made(at);
    }
}

contract ForwarderForge {
    address public owner = msg.sender;
    bool public paused;
    address public template;
    mapping(address => address) public forwarderOf;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event Made(address forwarder);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    constructor(address logic) public {
        template = logic;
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

    function _code() private view returns (bytes memory) {
        return abi.encodePacked(hex"3d602d80600a3d3981f3363d3d373d3d3d363d73", template, hex"5af43d82803e903d91602b57fd5bf3");
    }

    function make() external whenNotPaused {
        bytes memory code = _code();
        bytes32 salt = bytes32(uint256(msg.sender));
        address at;
        assembly {
            at := create2(0, add(code, 32), mload(code), salt)
        }
        require(at != address(0), "taken");
        forwarderOf[msg.sender] = at;
        emit Made(at);
    }

    function makeFunded() external payable returns (address at) {
        bytes memory code = _code();
        assembly {
            at := create(callvalue(), add(code, 32), mload(code))
        }
        require(at != address(0), "failed");
    }

    function makeLoose(address destination) external returns (address at) {
        bytes memory code = _code();
        assembly {
            at := create(0, add(code, 32), mload(code))
        }
        require(at != address(0), "failed");
        (bool ok, ) = at.call(abi.encodeWithSignature("init(address)", destination));
        require(ok, "init");
        forwarderOf[msg.sender] = at;
    }

    function makeReady(address destination) external returns (address at) {
        bytes memory code = _code();
        assembly {
            at := create(0, add(code, 32), mload(code))
        }
        require(at != address(0), "failed");
        IForwarder(at).init(destination);
        forwarderOf[msg.sender] = at;
    }

    function makeAt(address destination, bytes32 salt) external returns (address at) {
        bytes memory code = _code();
        salt = keccak256(abi.encodePacked(destination, salt));
        assembly {
            at := create2(0, add(code, 32), mload(code), salt)
        }
        require(at != address(0), "taken");
        IForwarder(at).init(destination);
        emit Made(at);
    }
}
