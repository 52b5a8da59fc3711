// SPDX-License-Identifier: MIT
// A payment that is sent on cannot be sent twice, unless the contract also holds other people's ether.
pragma solidity ^0.8.24;

interface IWrappedEther { function deposit() external payable; }
interface IPositionDesk { function add(uint256 id) external payable; }

contract WrappingRouter {
    IWrappedEther public wrapped;
    IPositionDesk public desk;
    mapping(address => uint256) public credit;

    function batch(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; i++) {
            (bool ok, ) = address(this).delegatecall(calls[i]);
            require(ok);
        }
    }

    function deposit(uint256 amount) external payable {
        require(msg.value >= amount);
        wrapped.deposit{value: amount}();
        credit[msg.sender] += msg.value;
    }
}

contract ForwardingRouter {
    IPositionDesk public desk;

    function batch(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; i++) {
            (bool ok, ) = address(this).delegatecall(calls[i]);
            require(ok);
        }
    }

    function add(uint256 id) external payable { desk.add{value: msg.value}(id); }
}

contract EscrowThatAlsoForwards {
    IPositionDesk public desk;
    mapping(address => uint256) public held;

    function batch(bytes[] calldata calls) external payable {
        for (uint256 i; i < calls.length; i++) {
            (bool ok, ) = address(this).delegatecall(calls[i]); // want delegatecall
            require(ok);
        }
    }

    function hold() external payable { held[msg.sender] += msg.value; }

    function add(uint256 id) external payable { desk.add{value: msg.value}(id); }
}

contract FixedStepInALoop {
    address private immutable self = address(this);
    mapping(uint256 => address) public buyers;

    function buyMany(uint256[] calldata ids) external payable {
        for (uint256 i; i < ids.length; i++) {
            (bool ok, ) = self.delegatecall(abi.encodeCall(this.mark, (ids[i])));
            require(ok);
        }
    }

    function mark(uint256 id) external payable { buyers[id] = msg.sender; }
}
