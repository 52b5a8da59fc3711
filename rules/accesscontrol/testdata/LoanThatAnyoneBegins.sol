pragma solidity ^0.8.20;

interface IDebts { function refinance(address borrower, uint256 amount) external; }

abstract contract Refinancer {
    address owner = msg.sender;
    address lender;
    IDebts debts;

    function setDebts(IDebts next) external { require(msg.sender == owner); debts = next; }
}

contract ChecksOnlyTheLender is Refinancer {
    function onFlashLoan(address, address, uint256 amount, uint256, bytes calldata data) external { // want access-control
        require(msg.sender == lender);
        debts.refinance(abi.decode(data, (address)), amount);
    }
}

contract ChecksWhoBeganIt is Refinancer {
    function onFlashLoan(address initiator, address, uint256 amount, uint256, bytes calldata data) external {
        require(msg.sender == lender && initiator == address(this));
        debts.refinance(abi.decode(data, (address)), amount);
    }
}
