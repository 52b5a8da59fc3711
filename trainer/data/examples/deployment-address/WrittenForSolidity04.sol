// SPDX-License-Identifier: MIT
// Flaws and safe twins of several kinds, as Solidity 0.4 has them.
pragma solidity ^0.4.25;

contract Campaign {
    function start(address founder, uint256 goal) public;
}

contract VentureBoard {
    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    bytes public blueprint;
    address[] public ventures;
    mapping(address => address) public founderOf;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Listed(address venture);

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

    function setBlueprint(bytes code) public onlyOwner {
        blueprint = code;
    }

    function list(bytes args) public payable whenNotPaused returns (address venture) {
        bytes memory code = abi.encodePacked(blueprint, args);
        assembly {
            venture := create(callvalue, add(code, 0x20), mload(code)) // want deployment-address
        }
        ventures.push(venture);
        founderOf[venture] = msg.sender;
        emit Listed(venture);
    }

    function post(bytes args) public payable whenNotPaused returns (address venture) {
        bytes memory code = abi.encodePacked(blueprint, args);
        assembly {
            venture := create(callvalue, add(code, 0x20), mload(code))
        }
        require(venture != 0);
        ventures.push(venture);
        founderOf[venture] = msg.sender;
        emit Listed(venture);
    }

    function found(uint256 goal) public returns (address venture) {
        bytes memory code = blueprint;
        assembly {
            venture := create(0, add(code, 0x20), mload(code)) // want deployment-address note
        }
        Campaign(venture).start(msg.sender, goal);
        ventures.push(venture);
    }

    function establish(uint256 goal) public returns (address venture) {
        bytes memory code = blueprint;
        assembly {
            venture := create(0, add(code, 0x20), mload(code))
        }
        require(venture != address(0));
        Campaign(venture).start(msg.sender, goal);
        ventures.push(venture);
    }

    function fork(address origin) public returns (address copy) {
        assembly {
            let size := extcodesize(origin)
            let p := mload(0x40)
            extcodecopy(origin, p, 0, size)
            copy := create(0, p, size) // want deployment-address
        }
        founderOf[copy] = msg.sender;
    }

    function branch(address origin) public returns (address copy) {
        assembly {
            let size := extcodesize(origin)
            let p := mload(0x40)
            extcodecopy(origin, p, 0, size)
            copy := create(0, p, size)
            if iszero(copy) {
                revert(0, 0)
            }
        }
        founderOf[copy] = msg.sender;
    }
}
